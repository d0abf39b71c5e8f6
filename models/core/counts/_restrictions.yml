models:
  - name: int_endcap__restrictions
    description: One row per product of a restricted kind, and to whom it may be promoted.
    config:
      # Whole words in lower case, with or without a final s. The first kind that fits is taken.
      meta:
        kinds:
          tobacco: "tobacco|cigarette|cigar|cigarillo|e-?cig|vape|vaping|e-?liquid|snus|snuff|nicotine pouch(e)?|\
            rolling paper|marlboro|tabac|tabak|tabacchi|sigarette|zigaretten"
          infant_formula: "(infant|baby|follow[ -]?on|first|newborn|starter) (formula|milk)|formula milk|similac|enfamil|\
            aptamil"
          lottery: "lottery|lotto|scratch ?card|scratch[ -]?off|scratcher|euromillion|powerball"
          gift_card: "(e-?)?gift ?(card|voucher|certificate)|giftcard"
          alcohol: "alcohol|alcoholic|beer|ale|lager|stout|ipa|cider|wine|champagne|prosecco|cava|sherry|vermouth|liquor|\
            liqueur|spirits|vodka|gin|rum|whiske?y|bourbon|brandy|cognac|tequila|sake|hard seltzer|merlot|chardonnay|\
            cabernet|sauvignon|pinot|shiraz|rioja|malbec|vin[io]|birr[ae]|spumant[ei]|liquori|alcolici|bier|wein|cerveza"
          medicine: "medicine|medication|pharmacy|analgesic|painkiller|pain relief|antacid|laxative|antihistamine|\
            cold (and|&) flu|cough (syrup|mixture)|sinus and allergy|allergy relief|sleep aid|smoking cessation|\
            paracetamol|acetaminophen|ibuprofen|aspirin|naproxen|codeine|farmac[io]"
        # Never restricted, on whatever shelf.
        lookalikes: "ginger (ale|beer)|(root|birch) beer|(non|no|de|zero)[ -]?alcohol(ic)?|alcohol[ -]free|\
          (rubbing|isopropyl) alcohol|(apple|sweet|sparkling|juice &) cider|vinegar|aceto|cooking (wine|sherry)|wine gum|\
          glass(es|ware)|(wine|beer|shot|gin|whiske?y|brandy|champagne|sherry) (glass|flute|goblet)|\
          corkscrew|opener|decanter|coaster|rack|tonic water|mixer|ashtray|\
          (white|mineral|surgical) spirit|medicine (ball|cabinet|tin|box)"
        # Categories whose products only share a word with a kind.
        other_shelves: "glass(es|ware)|kitchenware|homeware|housewares?|gadget|clothing|apparel|book|magazine|candle|\
          fragrance|cosmetic|makeup|hair care|sausage|meat|cheese|salad|vinegar|sauce|dessert|cookie|candy|toy|fruit|vegetable|juice|produce|\
          greeting card|analcolic[ih]e?|non[ -]?alcoholic( \\w+)?"
        # What a product is, where its name or subcategory only mentions a kind.
        mentions: "sauce|marinade|batter(ed)?|cake|pudding|butter|truffle|chocolate|fudge|raisin|ice cream|jelly|jam|\
          flavou?r(ed)?|scent(ed)?|candle|soap|shampoo|wipe|swab|sausage|brat|salami|cheese|bread|pie|cream biscuit|\
          dressing|matches|sign|print|poster|charm|holder|stopper|carafe|jug|mug|tray|bucket|tag|wrap|garland|light|decoration|bead|\
          necklace|bracelet|earring|ring|cushion|shirt|dress|sock|colou?r|(birthday|greeting|blank) card|gift bag"
