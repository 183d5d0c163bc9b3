package prose

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/tree"
)

// In the sentences, § is `references/rates.md`, and ¶ is a link to rates.md.
var meanings = map[Meaning][]string{
	Unclear: {
		"Follow §.", "Take the rates from §.", "The addresses are in §.", "It is unlike §.", "If in doubt, open §.",
		"Add the rows up. Then follow §.", "Create the report, and read:\n\n- §", "Use `./references/rates.md`, that is §.",
		"For an example, see §.", "For an example, read §.", "For an example, consult §.", "For an example, load §.", "For an example, refer to §.",
		"例如，参照 §", "例如，参考 §", "例如，参阅 §", "示例：见 §", "예시 참고 §", "예시 참조 §",
		"For example:\n\n```sh\nsh references/rates.md\n```", "## Build scripts\n\n§",
	},
	Own: {
		"The bundled § has them.", "The included § has them.", "The provided § has them.", "The helper script § has them.", "Open this skill's §.",
		"## Bundled files\n\n§", "## References\n\n§", "## Resources\n\n§", "## Scripts and helpers\n\n§",
		"## Available scripts\n\n§", "## Helper scripts\n\n§", "## Utility scripts\n\n§",
		"Open `${CLAUDE_SKILL_DIR}/rates.md`.", "Follow the ¶.", "Add them up, as in the ¶.", "Add a row: see the ¶.", "Open [it](assets/screenshot.png).",
		"Write it according to [rates.md](rates.md).", "To write it, refer to [rates.md](rates.md).", "Write to the ¶.",
	},
	Placeholder: {
		"references/bar.md", "references/baz.md", "references/file.md", "references/file_name.md", "references/foo2.md", "references/link.md",
		"references/name.md", "references/path.md", "references/topic.md", "references/url.md", "references/x.md", "references/xx.md", "references/xyz.md",
		"references/example.md", "assets/image.png", "assets/screenshot.png", "scripts/script.py",
		"references/some-rates.md", "references/your_rates.md", "references/my-rates.md", "references/other-rates.md",
		"references/passageN.md", "references/YYYY-MM.md", "references/{topic}.md", "references/path/to/rates.md", "references/rates-<year>.md",
	},
	Example: {
		"A note, e.g. §.", "A note, for example §.", "A note, for instance §.", "A note such as §.", "例如 §", "比如 §",
		"An example is §.", "**Example**: §", "Examples: §", "✅ §", "❌ §", "例：§", "예: §", "예시 §",
		"Bad: §", "Correct: §", "**Good**: §", "Incorrect: §", "Wrong: §", "Use a table instead of §.", "Use a name like §.",
		`Say "open § first".`, "For example:\n\n- one\n- §",
		"## Examples\n\n```\n§\n```", "## Output\n\n```\n§\n```", "## Sample run\n\n```\n§\n```", "## Templates\n\n```\n§\n```", "## 示例\n\n```\n§\n```",
	},
	Output: {
		"Add §.", "Append to §.", "Creating § comes first.", "Download it to §.", "It emits §.", "Export §.", "Extract it to §.", "It generated §.",
		"Move it to §.", "Output: §", "Place it in §.", "It produces §.", "Put it in §.", "Register it in §.", "Saving to § is next.", "Store it in §.",
		"Update §.", "Write §.", "It is written to §.", "Create these:\n\n- §", "The `assets/chart.png` is what you generate.",
		"```sh\nconvert -o references/rates.md\n```", "```sh\nconvert > references/rates.md\n```",
		"Enregistrez dans §", "Erstelle §", "Guarda en §", "Salva em §", "Speichere in §", "Создайте §", "Сохраните в §",
		"作成 §", "保存 §", "写入 §", "出力 §", "创建 §", "生成 §", "생성 §", "저장 §",
		"Save it to [rates.md](rates.md).", "Write them into [rates.md](./rates.md).", "Files created:\n\n- [rates.md](rates.md)",
		"What is generated:\n\n- [rates.md](rates.md)", "Check the ¶. It is written to [rates.md](./rates.md).",
		"Add a row: ¶", "Append a row: ¶", "Embed it: ¶", "Insert a row: ¶",
		"End as follows:\n\n¶", "End like so:\n\n¶", "End like this:\n\n- ¶", "Use this form:\n\n¶", "Use this format:\n\n¶",
		"Use this pattern:\n\n¶", "Use this shape:\n\n¶",
	},
	Absent: {
		"There is no §.", "It doesn't include §.", "Optionally follow §.", "Planned: §", "TODO: §", "It comes without §.",
		"§ was deleted.", "§ does not exist.", "§ is not bundled.", "§ is not included.", "§ is not yet there.", "§ is optional.", "§ is planned.", "§ was removed.",
		"If § is absent, ask.", "If § is available, use it.", "If § exists, use it.", "If § is missing, ask.", "If § is present, use it.", "如果 § 存在",
	},
	Foreign: {
		"Open each skill and its §.", "Follow § in its repo.", "The other skill has §.", "The parent skill has §.", "The sibling skill has §.",
		"The target project has §.", "That repo has §.", "Their project has §.", "The upstream repo has §.", "Your project has §.",
		"Follow pdf's §.", "The `pdf` skill has §.", "Follow § in the tax skill.", "Follow §.\n\nIt is `<checkout>/references/rates.md`.",
		"Ask receipts, which has §.",
	},
}

var runOrderSentences = []string{"Call §.", "Execute §.", "Invoke §.", "Then run §.", "Use §.", "§ を実行する", "执行 §", "运行 §", "§ 실행"}

// firstReference returns the first reference of a skill with this body, which has a sibling with the file.
func firstReference(body string) (*skill.Skill, skill.Reference) {
	root, _ := filepath.Abs("/memory")
	path := filepath.Join(root, "invoices", discover.FileName)
	body = strings.NewReplacer("§", "`references/rates.md`", "¶", "[rates](rates.md)").Replace(body)
	files := tree.Empty().With(tree.Overlay{
		path: tree.Text("---\nname: invoices\n---\n\n" + body + "\n"),
		filepath.Join(root, "receipts", "references", "rates.md"): tree.Text(""),
	})
	s := skill.Load(discover.NewFinder(files, root).At(path))
	references := s.Main.References()
	return s, references[slices.IndexFunc(references, func(ref skill.Reference) bool { return !ref.IsLabel() })]
}

// checks returns a test of each row, which says what is wrong or returns "".
func checks() (all []func() string) {
	for want, bodies := range meanings {
		for _, body := range bodies {
			s, ref := firstReference(body)
			all = append(all, func() string {
				if got := NewReader(s).Meaning(ref); got != want {
					return fmt.Sprintf("%q is %v, want %v", body, got, want)
				}
				return ""
			})
		}
	}
	for _, body := range append(slices.Clone(runOrderSentences), "§ prints four rows.") {
		_, ref := firstReference(body)
		all = append(all, func() string {
			if got := Around(ref.Document, ref.Span).IsToBeRun(); got != slices.Contains(runOrderSentences, body) {
				return fmt.Sprintf("%q is to be run: %v", body, got)
			}
			return ""
		})
	}
	return all
}

func TestMeanings(t *testing.T) {
	for _, check := range checks() {
		if problem := check(); problem != "" {
			t.Error(problem)
		}
	}
}

func TestEveryCueMatters(t *testing.T) {
	lists := []*[]string{&outputVerbs, &writingVerbs, &otherOwners, &scriptsTitles, &anyNames, &vagueNames, &anyStarts, &vagueStarts}
	for _, list := range []*cues{
		&exampleLeads, &exampleLabels, &exampleMarks, &exampleTitles, &samplesFollow, &writeOrders,
		&madeFiles, &pointers, &runOrders, &outputWords, &denials, &absences, &conditions, &ownWords, &ownTitles,
	} {
		lists = append(lists, (*[]string)(list))
	}
	all := checks()
	for _, list := range lists {
		whole := *list
		if !slices.IsSorted(whole) {
			t.Errorf("%q is not sorted", whole)
		}
		for i, cue := range whole {
			*list = slices.Delete(slices.Clone(whole), i, i+1)
			if !slices.ContainsFunc(all, func(check func() string) bool { return check() != "" }) {
				t.Errorf("no row needs the cue %q", cue)
			}
		}
		*list = whole
	}
}

func (m Meaning) String() string {
	return [...]string{"unclear", "own", "placeholder", "example", "output", "absent", "foreign"}[m]
}
