sources:
  - name: back_office
    schema: main
    tables:
      - name: stock
