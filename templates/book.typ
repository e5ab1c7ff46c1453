{% include "style.typ" %}
#set page(width: {{ paper.width }}, height: {{ paper.height }}, columns: 2)
{% for chapter in chapters %}
= {{ chapter.title }}
{% for content in chapter.contents %}{% if content.entry %}{{ <typ_entry entry={content.entry} /> }}{% else %}{% for row in content.prices.rows %}{{ <typ_entry entry={row.entry} /> }}{% endfor %}{% endif %}{% endfor %}
{% endfor %}
{% component typ_entry(entry) %}
#heading(level: 2)[{{ entry.name }}]#label("{{ entry.anchor }}")

{{ entry.text }}
{% for section in entry.sections %}{% for part in section.parts %}
{% if part.form == "text" %}{{ part.text }}{% elif part.form == "entries" %}{% for item in part.items %}{% if item.entry %}{{ <typ_entry entry={item.entry} /> }}{% endif %}{% endfor %}{% endif %}
{% endfor %}{% endfor %}
{% endcomponent %}
