package markdown

import (
	"errors"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// ErrTooComplex means that parsing was given up, because goldmark is quadratic on such text.
var ErrTooComplex = errors.New("its lists, brackets or tags are nested or repeated too densely to parse")

// Each step of the parser is charged the bytes it could look at. Real Markdown uses under
// a tenth of the allowance per byte, and the total keeps time linear in the size of a file.
const (
	baseBudget    = 10_000_000
	budgetPerByte = 150
	// stepCost stands for the memory and time of making a node.
	stepCost = 400
)

// metered is the context of one parse. Its parsers panic with ErrTooComplex once the budget is spent.
type metered struct {
	parser.Context
	left int
}

func charge(context parser.Context, bytes int) {
	m := context.(*metered)
	if m.left -= bytes; m.left < 0 {
		panic(ErrTooComplex)
	}
}

type meteredBlock struct{ parser.BlockParser }

func (m meteredBlock) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	node, state := m.BlockParser.Open(parent, reader, context)
	charge(context, len(line)+len(context.OpenedBlocks()))
	if node != nil {
		charge(context, stepCost)
	}
	return node, state
}

func (m meteredBlock) Continue(node ast.Node, reader text.Reader, context parser.Context) parser.State {
	line, _ := reader.PeekLine()
	charge(context, len(line)+len(context.OpenedBlocks()))
	return m.BlockParser.Continue(node, reader, context)
}

type meteredInline struct{ parser.InlineParser }

func (m meteredInline) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	line, at := block.PeekLine()
	node := m.InlineParser.Parse(parent, block, context)
	cost := stepCost / 2
	if _, plain := node.(*ast.Text); (node == nil || plain) && len(line) > 1 {
		// An opener that finds no closer has searched the rest of its paragraph.
		switch c, next := line[0], line[1]; {
		case c == ']' && (next == '(' || next == '['), c == '<' && (next == '!' || next == '?'), c == '`':
			cost += parent.Lines().At(parent.Lines().Len()-1).Stop - at.Start
		case c == '<' || c == ']':
			cost += len(line)
		}
	}
	charge(context, cost)
	return node
}

func (m meteredInline) CloseBlock(parent ast.Node, block text.Reader, context parser.Context) {
	if closer, ok := m.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(parent, block, context)
	}
}

type meteredDefinitions struct{ parser.ParagraphTransformer }

func (m meteredDefinitions) Transform(node *ast.Paragraph, reader text.Reader, context parser.Context) {
	if lines := node.Lines(); lines.Len() > 0 && reader.Source()[min(lines.At(0).Start, len(reader.Source())-1)] == '[' {
		charge(context, lines.Len()*lines.Len())
	}
	m.ParagraphTransformer.Transform(node, reader, context)
}

// meteredParser is CommonMark without emphasis, which no rule asks about.
var meteredParser = sync.OnceValue(func() parser.Parser {
	blocks := parser.DefaultBlockParsers()
	for i := range blocks {
		blocks[i].Value = meteredBlock{blocks[i].Value.(parser.BlockParser)}
	}
	var inlines []util.PrioritizedValue
	for priority, p := range []parser.InlineParser{parser.NewCodeSpanParser(), parser.NewLinkParser(), parser.NewRawHTMLParser()} {
		inlines = append(inlines, util.Prioritized(meteredInline{p}, priority))
	}
	return parser.NewParser(parser.WithBlockParsers(blocks...), parser.WithInlineParsers(inlines...),
		parser.WithParagraphTransformers(util.Prioritized(meteredDefinitions{parser.LinkReferenceParagraphTransformer}, 0)))
})

func parseWithinBudget(input []byte) (root ast.Node, err error) {
	context := &metered{parser.NewContext(), baseBudget + budgetPerByte*len(input)}
	defer func() {
		if context.left < 0 {
			_ = recover()
			root, err = nil, ErrTooComplex
		}
	}()
	return meteredParser().Parse(text.NewReader(input), parser.WithContext(context)), nil
}
