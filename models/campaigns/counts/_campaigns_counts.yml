models:
  - name: int_endcap__campaign_sales
    description: >-
      One row per order of a known customer, with its spend and margin after returns. `endcap campaign` reads it too.

  - name: int_endcap__campaign_arms
    description: One row per campaign and arm, with its size, its dates and the measures that the data allows.

  - name: int_endcap__campaign_customers
    description: One row per arm and assigned customer who bought during the campaign or in the year before it.

  - name: int_endcap__campaign_running
    description: One row per person in a campaign that has not ended, with a text that stands for those campaigns.
