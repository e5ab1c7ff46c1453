{% include "style.typ" %}
#set page(width: 2.5in, height: 3.5in, margin: 4mm)
{% for card in cards %}#pagebreak(weak: true)#listed-title[{{ card.entry.name }}];{{ <entry_body entry={card.entry} /> }}{% endfor %}
