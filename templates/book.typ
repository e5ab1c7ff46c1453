{% include "style.typ" %}
{% include "custom.typ" %}
#set page(width: {{ paper.width }}, height: {{ paper.height }}, columns: 2)
{% for chapter in chapters %}
= {{ chapter.title }}
{% for content in chapter.contents %}
{% if content.entry %}{{ <article entry={content.entry} /> }}{% else %}{{ <price_list prices={content.prices} /> }}{% endif %}
{% endfor %}
{% endfor %}
