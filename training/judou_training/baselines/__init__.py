"""The three architectures of Hong, Cheng, Liu and Fang (數字人文, 2021), for comparison."""
