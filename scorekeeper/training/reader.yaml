# A YOLO classifier for one die's crop. Outputs: no die, 1 to 6, and the two numbers of its lean.
nc: 9
activation: torch.nn.ReLU()
backbone:
  - [-1, 1, Conv, [16, 3, 2]]
  - [-1, 1, Conv, [32, 3, 2]]
  - [-1, 1, Bottleneck, [32, True, 1, [3, 3], 1.0]]
  - [-1, 1, Conv, [64, 3, 2]]
  - [-1, 2, Bottleneck, [64, True, 1, [3, 3], 1.0]]
  - [-1, 1, Conv, [128, 3, 2]]
  - [-1, 1, Bottleneck, [128, True, 1, [3, 3], 1.0]]
  - [-1, 1, Conv, [128, 4, 1, 0]]
head:
  - [-1, 1, Classify, [nc]]
