package report

import (
	"strings"

	"github.com/skilllint/skilllint/internal/search"
)

// reportStart matches how a report begins, in each format that has a start of its own.
var reportStart = search.Pattern(`\A\s*(?:` + strings.Join([]string{
	`\{\s*"version"\s*:\s*\d+\s*,\s*"skills"\s*:\s*\[\s*(?:\]|\{\s*"path")`,
	`\{\s*"\$schema"\s*:\s*"[^"]*sarif`,
	`\[\s*(?:\]\s*\z|\{\s*"description"\s*:\s*".*",\s*"check_name")`,
	`<\?xml[^>]*>\s*<testsuites>\s*<testsuite name="skilllint"`,
	`## skilllint\s+[\d,]+ skills? checked: `,
	`skills=\d+\s+errors=`,
	`.*:\d+:\d+: (?:error|warning|note)\[[a-z0-9-]+\]: `,
	`(?:error|warning|note)\[[a-z0-9-]+\]: `,
	`::(?:error|warning|notice) file=.*,title=skilllint `,
	`Rule +Level +Count`,
	`[\d,]+ skills? checked: `,
}, "|") + `)`)

// IsReport reports whether the start of a file is that of a report, in any format.
func IsReport(start string) bool { return reportStart().MatchString(start) }
