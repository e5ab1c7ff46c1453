{% include "style.typ" %}
#set page(width: 2.5in, height: 3.5in, margin: 4mm)
{% for card in cards %}#pagebreak(weak: true){{ <typ_entry entry={card.entry} /> }}{% endfor %}
