data_tests:
  - name: few_rows_are_faulty
    description: >-
      Many rows of an input were set aside as unreadable or missing an id. See endcap__data_quality, and check the export
      and endcap_columns.
  - name: visitors_match_customers
    description: >-
      The tills know customers, but few web visitors are linked to one, so browsing cannot be tied to buying. Give an
      identities input.
  - name: recent_days_have_no_gaps
    description: >-
      A feed is missing, or far below normal, on some of the last 28 days. See endcap__coverage, then reload those days or
      set endcap_as_of before them.
