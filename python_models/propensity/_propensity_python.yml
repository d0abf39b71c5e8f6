models:
  - name: int_endcap__propensity_fits
    description: >
      A bundle. `choice` has each model considered, and a reason for the one in use. `backtest` has each model's score
      for each test example, `measures` its accuracy there, and `bands` its ranking cut into shares. `drift` describes
      each feature in training and among up to 50,000 live visitors. `study` has the thesis's experiments. `predictions`
      has each live visitor's score, and each signal's effect on it.

  - name: int_endcap__outlook_fits
    description: >-
      A bundle. `customers` has each known customer's chance, spend and usual pace, and `scores` each model's accuracy
      on the test window.
