//go:build linux

package repotest

import "strings"

const (
	fields = "---\nname: invoices\ndescription: Converts invoices to CSV. Use when the user shares an invoice.\n"
	head   = fields + "---\n\n# Invoices\n\n"

	inSkill    = "-- skills/invoices/SKILL.md --\n" + head
	guide      = "\n-- skills/invoices/references/guide.md --\n# Guide\n\n"
	shell      = inSkill + "Run `scripts/run.sh`.\n-- skills/invoices/scripts/run.sh (executable) --\n#!/bin/sh\n"
	python     = inSkill + "Run `python scripts/run.py --month 1`.\n-- skills/invoices/scripts/run.py --\n"
	manifest   = "-- .claude-plugin/plugin.json --\n"
	plugin     = inSkill + manifest + `{"name": "books", `
	market     = inSkill + "-- .claude-plugin/marketplace.json --\n" + `{"name": "shop", "owner": {"name": "Books"}, "plugins": [`
	hooks      = plugin + `"version": "1.0.0"}` + "\n-- hooks/hooks.json --\n"
	evalsFile  = inSkill + "-- skills/invoices/evals/evals.json --\n"
	manySkills = "-- skills/s«2000#»/SKILL.md --\n"
)

// oddTrees holds repositories in the notation of linttest.Repository. Most are just under a limit, where the work is greatest.
var oddTrees = map[string]string{
	"body-20-MB":            head + "«4000000×word »",
	"body-one-word":         head + "«900000×a»",
	"body-long-words":       head + "«60×" + strings.Repeat("ab", 7500) + "№ »",
	"body-spaces":           head + "a«900000× »b",
	"body-blank-lines":      head + "«900000×\n»a",
	"body-carriage-returns": head + "«400000×a\r»",
	"body-binary":           head + "«150000×«0x00»«0xFF»«0xC3»«0x1B»a\n»",
	"body-chinese":          head + "«100000×发票。»",
	"body-invisible":        head + "«100000×a«U+200B»«U+202E» »",
	"body-nested-lists":     head + "«100000×- »a",
	"body-nested-quotes":    head + "«400000×> »a",
	"body-list-items":       head + "«200000×- a\n»",
	"body-open-links":       head + "«200000×[a](»",
	"body-open-brackets":    head + "«900000×[»",
	"body-emphasis":         head + "«200000×*a _»",
	"body-backticks":        head + "«150000×`a`` »",
	"body-open-comments":    head + "«200000×<!--»",
	"body-tags":             head + "«100000×<a href=»",
	"body-table":            head + "«1000×|a»\n«1000×|-»\n«100000×|a\n»",
	"body-headings":         head + "«100000×## A\n\n»",
	"body-headings-19000":   head + "«19000×## Part №\n\nTotal it.\n\n»",
	"body-sections":         head + "«3000×## Part №\n\nTotal the invoices of month №, and see [the first part](#part-1) for the rates.\n\n»",
	"body-fences":           head + "«50000×```sh\nls №\n```\n»",
	"body-definitions":      head + "«19000×[a№]: b№.md\n»",
	"body-arguments":        head + "«60000×$1 !`a` @a.md »",
	"body-credentials":      head + "«19000×ghp" + "_Zk3vQ9xLm2TbZk3vQ9xLm2TbZk3vQ9xLm2T№\n»",
	"body-suppressions":     head + "«15000×<!-- skilllint-disable link-missing -->\n[a](b№.md)\n»",
	"body-flags":            inSkill + "```sh\n«20000×python scripts/run.py --f№\n»```\n-- skills/invoices/scripts/run.py --\n" + parser,

	"links-dead":          head + "«19000×[a](b№.md)\n»",
	"links-to-repair":     inSkill + "«5000×See [the guide](guide.md).\n\n»" + guide,
	"links-to-many-files": inSkill + "«3000×See [it](g№.md).\n\n»\n-- skills/invoices/references/g«3000#».md --\n# Guide\n",
	"links-near-misses":   inSkill + "«3000×See [it](references/guid№.md).\n\n»\n-- skills/invoices/references/guide«3000#».md --\n# Guide\n",
	"links-dead-anchors":  inSkill + "«9000×[a](references/guide.md#prt-№)\n»" + guide + "«9000×## Part №\n\n»",
	"links-backslashes":   inSkill + "«9000×Read `references\\guide.md`.\n»" + guide,
	"links-one-script":    head + "«10000×Run `scripts/missing.py` to total the invoices of the month, and then check what it has printed.\n»",
	"links-long-path":     head + "[a](«200000×../»b.md) `«100000×a/»b.md`",
	"links-in-a-loop":     inSkill + "[a](a/b.md)\n-- skills/invoices/a -> b --\n-- skills/invoices/b -> a --\n-- skills/invoices/up -> .. --\n",

	"fields-broken":      fields + "«20000×k№: a: b\n»---\n",
	"fields-unknown":     fields + "«20000×k№: a\n»---\n",
	"fields-repeated":    fields + "«20000×name: a\n»---\n",
	"fields-nested":      fields + "metadata: «100000×[»\n---\n",
	"fields-aliases":     fields + "a: &a [«1000×x, »]\nb: &b [«1000×*a, »]\nc: &c [«1000×*b, »]\nmetadata: [«1000×*c, »]\n---\n",
	"fields-tools":       fields + "allowed-tools: «15000×Bash(a№:*) »\n---\n",
	"fields-unclosed":    fields + "«100000×a: b\n»",
	"fields-description": "---\nname: invoices\ndescription: «25000×Use <a>: »\n---\n",
	"fields-hooks":       fields + "hooks:\n  Stop:\n«3000×    - hooks:\n        - type: command\n          command: ./a№.sh\n»---\n",

	"shell-lines":         shell + "«60000×read -p a b№\n»",
	"shell-substitutions": shell + "«300000×$(»",
	"shell-subshells":     shell + "«100000×( »a«100000× )»",
	"shell-pipeline":      shell + "«200000×a | »a",
	"shell-conditions":    shell + "«40000×if a; then »b«40000×; fi»",
	"shell-arithmetic":    shell + "echo $((«400000×1+»1))",
	"shell-heredocs":      shell + "cat «100000×<<A »\n«100000×A\n»",
	"shell-continuations": shell + "«150000×a \\ \n»",
	"shell-crlf":          shell + "«80000×[[ a ]]\r\n»",
	"shell-in-a-fence":    head + "```bash\n«200000×$(a »\n```\n",
	"python-imports":      python + "«60000×import m№\n»",
	"python-brackets":     python + "«150000×input(»",
	"python-options":      python + parser + "«30000×p.add_argument('--f№')\n»",
	"python-strings":      python + "«200000×'''\\»",
	"javascript-imports":  inSkill + "Run `node scripts/run.js`.\n-- skills/invoices/scripts/run.js --\n«40000×require('./m№');»",

	"plugin-20-MB":        plugin + `"description": "«4000000×word »"}`,
	"plugin-nested":       plugin + `"a": «9000×[»«9000×]»}`,
	"plugin-too-nested":   plugin + `"a": «3000000×[»`,
	"plugin-numbers":      plugin + `"keywords": [«1900000×1,»1]}`,
	"plugin-keys":         plugin + `«250000×"k№": 1, »"a": 1}`,
	"plugin-comments":     plugin + `«500000×/* */ »}`,
	"plugin-commas":       plugin + `"a": [«700000×[1,],»]}`,
	"plugin-paths":        plugin + `"skills": [«9990×"skills/s№", »"./skills"]}`,
	"market-entries":      market + `«9990×{"name": "p№", "source": "./p№"}, »{}]}`,
	"market-one-source":   market + `«5000×{"name": "p№", "source": "./", "skills": ["./skills/invoices"]}, »{}]}`,
	"market-empty":        market + `«900000×{}, »{}]}`,
	"market-plugins":      market + `«1000×{"name": "p№", "source": "./p№"}, »{}]}` + "\n-- p«1000#»/skills/invoices/SKILL.md --\n" + head,
	"hooks-commands":      hooks + `{"hooks": {"Stop": [{"hooks": [«9990×{"type": "command", "command": "${CLAUDE_PLUGIN_ROOT}/a№.sh"}, »{}]}]}}`,
	"hooks-events":        hooks + `{"hooks": {«9990×"Stop№": [], »"Stop": []}}`,
	"hooks-faults":        hooks + `{"hooks": {"Stop": [«9×{"hooks": [` + strings.Repeat("1,", 9990) + `1]}, »{}]}}`,
	"market-full":         market + `«9990×{"name": "p №", "source": "p№", "skills": [1, 2], "version": 1, "tags": 1, "author": 1}, »{}]}`,
	"hooks-one-command":   hooks + `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "«100000×$CLAUDE_PLUGIN_ROOT/a.sh; »"}]}]}}`,
	"evals-cases":         evalsFile + `{"skill_name": "invoices", "evals": [«18000×{"id": 1, "prompt": "a", "files": ["f№"]}, »{}]}`,
	"evals-nested":        evalsFile + `«400000×[»`,
	"config-patterns":     inSkill + "-- .skilllint.yaml --\nexclude:\n«10000×  - '**/a№/**/b'\n»",
	"ignore-patterns":     inSkill + "-- .gitignore --\n«50000×**/a№/*b*\n»\n-- skills/invoices/references/g«200#».md --\n# Guide\n",
	"files-6000":          inSkill + "-- skills/invoices/references/g«6000#».md --\n# Guide\n",
	"files-large":         inSkill + "-- skills/invoices/references/g«60#».md --\n«30000×Total the invoices by month.\n\n»",
	"files-data":          inSkill + "-- skills/invoices/assets/rates.csv --\n«10000000×1,2,3\n»",
	"skills-alike":        manySkills + head,
	"skills-without-file": inSkill + "-- skills/s«3000#»/instructions.md --\nTotal the invoices.\n",
}

const parser = "import argparse\np = argparse.ArgumentParser()\np.add_argument('--month')\np.parse_args()\n"
