title: Clustering

# This seed is public: change it before you set the assignment.
seed: example-clustering

packages: [numpy]
ready_made_solvers: [sklearn, scipy.cluster]

assignments:
  kmeans:
    title: k-means
    exercises:
      assign: 2
      move_centers: 3
      KMeans: 5
