package repotest

import (
	"fmt"
	"html"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/linttest"
	"github.com/skilllint/skilllint/report"
	"github.com/skilllint/skilllint/rules"
)

// The picture's grid, in pixels.
const (
	cellWidth  = 8.4
	lineHeight = 18
	margin     = 14
)

var (
	colorCode = regexp.MustCompile("\x1b\\[([\\d;]+)m")
	palette   = map[string]string{"31": "#ff7b72", "32": "#7ee787", "33": "#e3b341", "34": "#79c0ff", "36": "#56d4dd"}
)

// TestPictureIsCurrent draws the README's picture from the real report on the example tree, with -update.
func TestPictureIsCurrent(t *testing.T) {
	t.Chdir("../../testdata/example")
	result, err := lint.New(rules.All()).Lint(".")
	linttest.Must(t, err)
	var screen strings.Builder
	screen.WriteString("$ skilllint .\n")
	linttest.Must(t, report.Formats[0].Write(&screen, &report.Report{Result: result, Terminal: report.Terminal{Color: true, Columns: 100}}))
	linttest.Golden(t, "../../docs/example.svg", drawScreen(screen.String()))
}

func drawScreen(screen string) string {
	columns := 0
	for line := range strings.SplitSeq(colorCode.ReplaceAllString(screen, ""), "\n") {
		columns = max(columns, utf8.RuneCountInString(line))
	}
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%d" font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="14" fill="#e6edf3">`+
		"\n"+`<rect width="100%%" height="100%%" rx="6" fill="#0d1117"/>`+"\n", float64(columns)*cellWidth+2*margin, strings.Count(screen, "\n")*lineHeight+2*margin)
	for row, line := range strings.Split(screen, "\n") {
		codes, column, style := colorCode.FindAllStringSubmatch(line, -1), 0, ""
		for i, text := range colorCode.Split(line, -1) {
			// Each piece is pinned to the grid, so that the carets line up in any font.
			if shown := strings.TrimSpace(text); shown != "" {
				fmt.Fprintf(&svg, `<text x="%.1f" y="%d" textLength="%.1f" xml:space="preserve"%s>%s</text>`+"\n", margin+float64(column+strings.Index(text, shown))*cellWidth,
					margin+row*lineHeight+13, float64(utf8.RuneCountInString(shown))*cellWidth, style, html.EscapeString(shown))
			}
			if column += utf8.RuneCountInString(text); i < len(codes) {
				style = styleOf(codes[i][1])
			}
		}
	}
	return svg.String() + "</svg>\n"
}

func styleOf(codes string) string {
	var style strings.Builder
	for code := range strings.SplitSeq(codes, ";") {
		if code == "1" {
			style.WriteString(` font-weight="bold"`)
		} else if fill := palette[code]; fill != "" {
			fmt.Fprintf(&style, ` fill="%s"`, fill)
		}
	}
	return style.String()
}
