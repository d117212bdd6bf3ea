title: My course

# The seed fixes the graded cases. Keep this file, and solutions/, from students.
seed: SEED

# What graded functions may import, beside the standard library.
packages: [numpy, scipy.special]
# A graded function that calls one of these earns 0.
ready_made_solvers: [sklearn, statsmodels, scipy.optimize]

# What a report shows: full, hints, checks or score.
feedback: full

# An assignment may set a deadline, such as `due: 2027-03-01 17:00`. It is read in this time zone.
timezone: UTC
# late: {grace_minutes: 15, percent_per_day: 10, max_percent: 50}

assignments: {}
