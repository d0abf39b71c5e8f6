with linked as (
    select distinct customer_id from {{ ref('int_endcap__visitors') }}
    where is_linked
),

written as (
    select attributes.*
    from {{ ref('stg_endcap__customer_attributes') }} as attributes
    inner join linked on attributes.customer_id = linked.customer_id
),

-- "Female" and "female" are one stratum.
spellings as (
    select
        attribute,
        {{ endcap.folded('value') }} as folded,
        min(value) as spelling
    from written
    where {{ endcap.folded('value') }} not in ('-1', 'unknown', 'n/a', 'null', 'nan', '(not set)')
    group by all
)

select
    written.customer_id,
    written.attribute,
    min(spellings.spelling) as value
from written
inner join spellings
    on written.attribute = spellings.attribute and {{ endcap.folded('written.value') }} = spellings.folded
group by written.customer_id, written.attribute
-- Rows that disagree about a customer leave the attribute unknown.
having min(spellings.spelling) = max(spellings.spelling)
