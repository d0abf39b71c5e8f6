sources:
  - name: back_office
    schema: default
    tables:
      - name: stock
