"""Five Otter assignments, with right and wrong answers. All of it is made up, and written for these comparisons."""

from otter_import.building import Question, Sample

HIDDEN = "# HIDDEN\n"
EXCEPTIONS = {"ok_format": False}
HABITS = [
    "print(not_defined_yet)",
    "%%time\ntotal = sum(range(1000))",
    "def unfinished(:\n    pass",
    "help(len)",
    "from IPython.display import Markdown, display\ndisplay(Markdown('**Notes**'))",
    "!echo checking",
    "name = input('Your name? ')",
    "import sys\nsys.exit()",
    "    indented = 1\n    indented + 1",
]

ARRAYS = Sample(
    "arrays",
    {"requirements": ["numpy"], "generate": {"points_possible": 20}},
    "import numpy as np",
    [
        Question(
            "q1",
            "def standardise(x):\n    return (x - x.mean()) / x.std()",
            [
                "def standardise(x):\n    return (x - x.mean()) / x.std(ddof=1)",
                "def standardise(x):\n    x -= x.mean()\n    return x / x.std()",
                "def standardise(x):\n    return x - x.mean()",
            ],
            [
                ("standardise(np.array([1.0, 3.0]))", "array([-1.,  1.])"),
                (HIDDEN + "x = np.array([2.0, 6.0])\n_ = standardise(x)\nx", "array([2., 6.])"),
                HIDDEN + "assert np.isclose(standardise(np.arange(9.0)).std(), 1)",
            ],
            {"points": 3},
        ),
        Question(
            "q2",
            "grid = np.arange(12).reshape(3, 4)\nsums = grid.sum(axis=0)",
            ["grid = np.arange(12).reshape(3, 4)\nsums = grid.sum(axis=1)", "grid = np.arange(12).reshape(3, 5)"],
            [("grid.shape", "(3, 4)"), (HIDDEN + "sums", "array([12, 15, 18, 21])")],
            {"points": [0.5, 1.5]},
        ),
        Question(
            "q3",
            "def fit(X, y):\n    return np.linalg.lstsq(X, y, rcond=None)[0]",
            ["def fit(X, y):\n    return np.linalg.inv(X) @ y", "def fit(X, y):\n    print(X)\n    return y"],
            [
                ("fit(np.eye(2), np.array([1.0, 2.0]))", "array([1., 2.])"),
                HIDDEN + "assert np.allclose(fit(np.ones((3, 1)), np.arange(3.0)), 1)",
            ],
            {"points": 2, "all_or_nothing": True},
        ),
        Question("q4", "largest = int(grid.max())", ["largest = grid.max()", "largest = 12"], [("largest", "11")]),
    ],
    [*HABITS, "grid = None", "sums = np.zeros(4)", "np.set_printoptions(precision=2)", "del np"],
)

SALES = "shop,item,count,price\n" + "".join(
    f"{shop},{item},{(3 * row + 5 * column) % 7 + 1},{column + 1.5}\n"
    for row, shop in enumerate(["east", "north", "west"])
    for column, item in enumerate(["ink", "pad", "pen", "tape"])
)
TABLES = Sample(
    "tables",
    {"requirements": ["pandas"], "generate": {"show_hidden": True}},
    "import pandas as pd\nfrom shop_tools import takings\nsales = pd.read_csv('data/sales.csv')\nsales.head()",
    [
        Question(
            "q1",
            "sales['takings'] = takings(sales)\nsales",
            ["sales['takings'] = sales['count'] + sales['price']", "sales['Takings'] = takings(sales)"],
            [("'takings' in sales", "True"), (HIDDEN + "float(sales['takings'].iloc[1])", "15.0")],
            {"points": 2},
        ),
        Question(
            "q2",
            "by_shop = sales.groupby('shop')['count'].sum()\nby_shop",
            ["by_shop = sales.groupby('shop')['count'].mean()", "by_shop = sales.groupby('item')['count'].sum()"],
            [("list(by_shop.index)", "['east', 'north', 'west']"), (HIDDEN + "int(by_shop['east'])", "13")],
        ),
        Question(
            "q3",
            "wide = sales.pivot(index='shop', columns='item', values='count')\nwide.to_csv('wide.csv')",
            ["wide = sales.pivot(index='item', columns='shop', values='count')\nwide.to_csv('wide.csv')", "wide = 1"],
            [("wide.shape", "(3, 4)"), (HIDDEN + "pd.read_csv('wide.csv').shape", "(3, 5)")],
            {"points": 3},
        ),
    ],
    [*HABITS, "sales.describe()", "sales = sales.head(3)", "sales.info()", "display(sales.T)", "sales.dropna?"],
    {"data/sales.csv": SALES, "shop_tools.py": "def takings(table):\n    return table['count'] * table['price']\n"},
)

PLOTS = Sample(
    "plots",
    {"requirements": ["numpy", "matplotlib"], "tests": EXCEPTIONS},
    "%matplotlib inline\nimport matplotlib.pyplot as plt\nimport numpy as np\nx = np.linspace(0, 6, 50)",
    [
        Question(
            "q1",
            "fig, ax = plt.subplots()\nax.plot(x, np.sin(x))\nax.set_title('Wave')\nplt.show()",
            ["fig, ax = plt.subplots()\nax.plot(x, np.cos(x))\nplt.show()\nplt.title('Wave')", "plt.plot(x, x)"],
            [
                "def test_title(ax):\n    assert ax.get_title() == 'Wave'",
                HIDDEN + "def test_line(ax, np, x):\n    assert np.allclose(ax.lines[0].get_ydata(), np.sin(x))",
            ],
            {"points": 2},
        ),
        Question(
            "q2",
            "plt.bar(['a', 'b', 'c'], [3, 1, 2])\nbars = plt.gca()",
            ["plt.bar(['a', 'b', 'c'], [3, 1, 2])\nplt.show()\nbars = plt.gca()", "bars = plt.bar('a', 3)"],
            [
                "def test_bars(bars):\n    assert [bar.get_height() for bar in bars.patches] == [3, 1, 2]",
                HIDDEN + "def test_alone(bars):\n    assert not bars.lines",
            ],
        ),
        Question(
            "q3",
            "def histogram(values):\n    return plt.hist(values, bins=4)[0]",
            ["def histogram(values):\n    return plt.hist(values)[0]", "def histogram(values):\n    plt.hist(values)"],
            ["def test_counts(histogram):\n    assert list(histogram([0, 1, 2, 3, 3])) == [1, 1, 1, 2]"],
        ),
    ],
    [*HABITS, "plt.plot(x, x**2);", "plt.style.use('ggplot')", "plt.close('all')", "plt.scatter(x, x)\nplt.show()"],
)

CHANCE = Sample(
    "chance",
    {"requirements": ["numpy"], "generate": {"seed": 42, "score_threshold": 0.5}},
    "import random\nimport numpy as np",
    [
        Question(
            "q1",
            "rolls = np.random.randint(1, 7, size=5)",
            ["rolls = np.random.randint(1, 6, size=5)", "np.random.rand()\nrolls = np.random.randint(1, 7, size=5)"],
            [("len(rolls)", "5"), (HIDDEN + "rolls.tolist()", "[4, 5, 3, 5, 5]")],
        ),
        Question(
            "q2",
            "def heads(n):\n    return sum(random.random() < 0.5 for _ in range(n))",
            ["def heads(n):\n    return sum(random.random() > 0.5 for _ in range(n))", "heads = lambda n: n // 2"],
            [("heads(0)", "0"), (HIDDEN + "heads(4)", "3")],
            {"points": 2},
        ),
        Question(
            "q3",
            "def draw():\n    return round(float(np.random.rand()), 3)",
            ["def draw():\n    return round(random.random(), 3)", "def draw():\n    return 0.375"],
            [("0 <= draw() < 1", "True"), (HIDDEN + "draw()", "0.951")],
            {"check_cell": False},
        ),
    ],
    [*HABITS, "np.random.seed(1)", "rolls = np.random.permutation(5)", "%%capture\nrandom.random()"],
)

MODELS = Sample(
    "models",
    {
        "requirements": ["scikit-learn", "pandas"],
        "tests": EXCEPTIONS | {"files": True},
        "seed": {"variable": "seed", "autograder_value": 7, "student_value": 1},
    },
    """
    from sklearn.cluster import KMeans
    from sklearn.datasets import load_iris
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.model_selection import train_test_split
    seed = 1
    X, y = load_iris(return_X_y=True, as_frame=True)
    """,
    [
        Question(
            "q1",
            "X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=seed)",
            [
                "X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=1)",
                "X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=seed)",
            ],
            [
                "def test_size(X_test):\n    assert len(X_test) == 30",
                HIDDEN + "def test_rows(X_test):\n    assert X_test.index[0] == 149",
            ],
        ),
        Question(
            "q2",
            "forest = RandomForestClassifier(10, n_jobs=2, random_state=seed).fit(X_train, y_train)\nforest",
            ["forest = RandomForestClassifier(10, n_jobs=2)", "forest = RandomForestClassifier(3).fit(X_train, y)"],
            [
                "def test_trees(forest):\n    assert forest.n_estimators == 10",
                HIDDEN + "def test_score(env):\n    assert env['forest'].score(env['X_test'], env['y_test']) > 0.8",
            ],
            {"points": 4},
        ),
        Question(
            "q3",
            "groups = KMeans(3, n_init=2, random_state=seed).fit(X)",
            ["groups = KMeans(2, n_init=2, random_state=seed).fit(X)", "groups = KMeans(3)"],
            ["def test_inertia(groups):\n    assert groups.inertia_ < 80"],
        ),
    ],
    [*HABITS, "X.describe()", "X = X.iloc[:100]", "import warnings\nwarnings.filterwarnings('ignore')"],
)

SAMPLES = [ARRAYS, TABLES, PLOTS, CHANCE, MODELS]
