exercises:
  distance: 4
  path_length: 5
  choice_detour: 1
