"""The gradebook's tables. To change them, append a migration: gradebooks in use have already run the earlier ones."""

MIGRATIONS: list[list[str]] = [
    [
        "CREATE TABLE files (checksum TEXT PRIMARY KEY, content BLOB NOT NULL)",
        """CREATE TABLE attempts (
            id INTEGER PRIMARY KEY, assignment TEXT NOT NULL, student TEXT NOT NULL, name TEXT NOT NULL,
            checksum TEXT NOT NULL, submitted_at TEXT, origin TEXT NOT NULL, problem TEXT NOT NULL,
            stored_at TEXT NOT NULL, left_out TEXT NOT NULL)""",
        "CREATE INDEX attempts_by_student ON attempts (assignment, student)",
        """CREATE TABLE attempt_files (
            attempt INTEGER NOT NULL REFERENCES attempts, path BLOB NOT NULL, checksum TEXT NOT NULL REFERENCES files,
            PRIMARY KEY (attempt, path))""",
        """CREATE TABLE counting (
            assignment TEXT NOT NULL, student TEXT NOT NULL, attempt INTEGER NOT NULL REFERENCES attempts,
            chosen INTEGER NOT NULL, PRIMARY KEY (assignment, student))""",
        """CREATE TABLE results (
            attempt INTEGER NOT NULL REFERENCES attempts, kind TEXT NOT NULL, fingerprint TEXT NOT NULL,
            status TEXT NOT NULL, score REAL NOT NULL, checksum TEXT NOT NULL, body BLOB NOT NULL,
            PRIMARY KEY (attempt, kind))""",
        """CREATE TABLE decisions (
            id INTEGER PRIMARY KEY, assignment TEXT NOT NULL, student TEXT NOT NULL, kind TEXT NOT NULL,
            item TEXT NOT NULL, score REAL, moment TEXT, comment TEXT NOT NULL, basis TEXT NOT NULL,
            undone INTEGER NOT NULL, reason TEXT NOT NULL, made_by TEXT NOT NULL, made_at TEXT NOT NULL)""",
        "CREATE INDEX decisions_by_student ON decisions (assignment, student)",
        "CREATE TABLE rosters (id INTEGER PRIMARY KEY, assignment TEXT NOT NULL UNIQUE, body BLOB NOT NULL)",
        """CREATE TABLE matches (
            assignment TEXT NOT NULL, person TEXT NOT NULL, name TEXT NOT NULL, student TEXT,
            shared INTEGER NOT NULL)""",
        "CREATE INDEX matches_by_person ON matches (assignment, person)",
        "CREATE INDEX matches_by_student ON matches (assignment, student)",
        """CREATE TABLE reports (
            assignment TEXT NOT NULL, student TEXT NOT NULL, stamp TEXT NOT NULL, files TEXT NOT NULL,
            digest BLOB NOT NULL, PRIMARY KEY (assignment, student))""",
        "CREATE TABLE sheets (assignment TEXT NOT NULL, checksum TEXT NOT NULL, PRIMARY KEY (assignment, checksum))",
        """CREATE TABLE accounts (
            id INTEGER PRIMARY KEY, role TEXT NOT NULL, person TEXT NOT NULL, name TEXT NOT NULL,
            token_hash TEXT UNIQUE, used_at TEXT, UNIQUE (role, person))""",
        """CREATE TABLE sessions (
            secret_hash TEXT PRIMARY KEY, account INTEGER NOT NULL REFERENCES accounts, started_at TEXT NOT NULL)""",
        "CREATE INDEX sessions_by_account ON sessions (account)",
        """CREATE TABLE queue (
            id INTEGER PRIMARY KEY AUTOINCREMENT, attempt INTEGER NOT NULL REFERENCES attempts, kind TEXT NOT NULL,
            UNIQUE (attempt, kind))""",
        """CREATE TABLE viewings (
            assignment TEXT NOT NULL, student TEXT NOT NULL, seen_at TEXT NOT NULL,
            PRIMARY KEY (assignment, student))""",
        "CREATE TABLE portal (id INTEGER PRIMARY KEY CHECK (id = 1), address TEXT NOT NULL)",
    ],
]
