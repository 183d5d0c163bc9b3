package skill

import "github.com/skilllint/skilllint/lint/shell"

// Shell parses the document as a shell script, once for all rules.
func (d *Document) Shell() *shell.Script {
	if d.shell == nil {
		d.shell = shell.Parse(d.Text)
	}
	return d.shell
}
