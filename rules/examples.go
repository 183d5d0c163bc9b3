package rules

// Pieces of the examples. In them, «N×text» stands for N copies of text, and «U+FEFF» or «0xE9» for that character or byte.
const (
	opening     = "---\nname: invoices\n"
	described   = "description: Converts invoices to CSV. Use when the user shares an invoice.\n"
	closing     = "---\n\nWrite one row per line item.\n"
	goodSkill   = opening + described + closing
	inSkill     = "-- skills/invoices/SKILL.md --\n" + goodSkill
	withColumns = "-- skills/invoices/references/columns.md --\n# Columns\n"
	withPlugin  = "-- .claude-plugin/plugin.json --\n{\"name\": \"books\"}\n"
	otherSkill  = "---\nname: receipts\ndescription: Totals receipts by month. Use when asked what was spent.\n" + closing
)
