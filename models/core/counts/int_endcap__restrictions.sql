{% set words = endcap.declared('int_endcap__restrictions') %}
{% set applied = endcap.setting('restricted_kinds') %}
{% set kinds = words.get('kinds', {}) %}
{% set whole = '\\b({})s?\\b' %}

with texts as (
    select
        product_key,
        translate(given_kind, ' -', '__') as given_kind,
        lower(coalesce(category, '')) as shelf,
        lower(concat_ws(' | ', subcategory, product_name)) as own
    from {{ ref('int_endcap__products') }}
),

found as (
    select
        *,
        {{ endcap.first_match('shelf', kinds, whole) }} as shelf_kind,
        {{ endcap.first_match('own', kinds, whole) }} as own_kind
    from texts
),

-- A shelf's name is surer than a product's, which may only mention the thing, as a rum cake does.
guessed as (
    select
        product_key,
        given_kind,
        case
            when coalesce(own_kind, shelf_kind) is null then null
            when {{ endcap.matches('own', whole.format(words.lookalikes)) }} then null
            when {{ endcap.matches('shelf', whole.format(words.other_shelves)) }} then null
            when {{ endcap.matches('own', whole.format(words.mentions)) }} then shelf_kind
            else coalesce(own_kind, shelf_kind)
        end as guess
    from found
),

settled as (
    select
        product_key,
        given_kind is not null as is_given,
        case
            when given_kind is null then guess
            when given_kind in ('none', 'no', 'false') then null
            when {{ endcap.is_in('given_kind', kinds | list) }} then given_kind
            else {{ endcap.refuse(
                "'products.restricted_kind holds ' || given_kind || '. Write none or one of: " ~ kinds | join(', ') ~ ".'"
            ) }}
        end as kind
    from guessed
)

select
    product_key,
    kind,
    is_given,
    case
        when not {{ endcap.is_in('kind', applied) }} then 'anyone'
        when kind in ('tobacco', 'infant_formula', 'lottery') then 'nobody'
        else 'its_buyers'
    end as promoted_to
from settled
where kind is not null
