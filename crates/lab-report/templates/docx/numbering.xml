{#- How Word numbers the chapters and their sections, and then the sections of the appendix. -#}
{%- macro level(index, text, style=none) -%}
<w:lvl w:ilvl="{{ index }}"><w:start w:val="1"/><w:numFmt w:val="decimal"/>{% if style %}<w:pStyle w:val="{{ prefix }}{{ style }}"/>{% endif %}<w:suff w:val="space"/><w:lvlText w:val="{{ text }}"/><w:lvlJc w:val="left"/></w:lvl>
{%- endmacro -%}
<w:abstractNum w:abstractNumId="{{ list }}"><w:multiLevelType w:val="multilevel"/>{{ level(0, "%1", "Heading1") }}{{ level(1, "%1.%2", "Heading2") }}</w:abstractNum>
<w:abstractNum w:abstractNumId="{{ list + 1 }}"><w:multiLevelType w:val="singleLevel"/>{{ level(0, "A.%1") }}</w:abstractNum>
{%- for id in [list, list + 1] %}
<w:num w:numId="{{ id }}"><w:abstractNumId w:val="{{ id }}"/></w:num>
{%- endfor %}
