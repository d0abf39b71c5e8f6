{% set most_products_in_one_tree, fewest_products, least_lift = 200, 8, 1.5 %}

-- A product with no category joins the word of its name that best marks a group: one whose products share their buyers,
-- that many products have, and that tends to end a name, as the word for the thing itself does.
with unsorted as (
    select
        product_key,
        regexp_extract_all({{ endcap.folded('product_name') }}, {{ endcap.quote_text('\\p{L}{3,}') }}, 0) as words,
        count(*) over () as product_count
    from {{ ref('int_endcap__products') }}
    where category is null
),

written as (
    select
        product_key,
        {{ endcap.on_engine('words[-1]', 'try_element_at(words, -1)') }} as last_word,
        {{ endcap.each_in('words') }} as written
    from unsorted
    where product_count > {{ most_products_in_one_tree }}
),

words as (
    select
        product_key,
        regexp_replace(written, 's$', '') as word,
        min(written) as written,
        bool_or(written = last_word) as is_last
    from written
    group by all
),

bought as (
    select
        customer_key,
        product_key,
        count(*) over (partition by customer_key) - 1 as other_products
    from {{ ref('int_endcap__purchases') }}
    where customer_key is not null and product_key in (select words.product_key from words)
    group by customer_key, product_key
),

by_customer as (
    select
        words.word,
        count(*) as bought_count,
        {{ endcap.to_decimal('count(*) * (count(*) - 1e0) / greatest(bought.other_products, 1)', 18, 6) }} as pairs
    from bought
    inner join words on bought.product_key = words.product_key
    group by words.word, bought.customer_key, bought.other_products
),

lifts as (
    select
        word,
        (cast(sum(pairs) as double) + 5) / (power(sum(bought_count), 2) / (select count(*) from bought) + 5) as lift
    from by_customer
    group by word
),

marks as (
    select
        words.word,
        min(words.written) as written,
        round(ln(lifts.lift) * ln(count(*)) * (0.25 + count_if(words.is_last) / count(*)), 6) as score
    from words
    inner join lifts on words.word = lifts.word
    where lifts.lift > {{ least_lift }}
    group by words.word, lifts.lift
    having count(*) >= {{ fewest_products }}
),

choices as (
    select
        words.product_key,
        marks.written,
        row_number() over (partition by words.product_key order by marks.score desc, marks.word asc) as preference
    from words
    inner join marks on words.word = marks.word
),

derived as (
    select
        product_key,
        if(count(*) over (partition by written) >= 4, concat(written, ' (derived)'), null) as category
    from choices
    where preference = 1
)

select
    products.product_key,
    coalesce(products.category, derived.category, '(no category)') as category,
    derived.category is not null as is_derived
from {{ ref('int_endcap__products') }} as products
left join derived on products.product_key = derived.product_key
