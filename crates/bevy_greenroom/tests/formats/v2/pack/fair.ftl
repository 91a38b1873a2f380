fair-ribbon = a ribbon
fair-buy = Buy { $ware }
fair-price = for { $price }.
fair-look = Look.
