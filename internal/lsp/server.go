// Package lsp is the language server: a view over the same linter, rules and fixer as the command line.
package lsp

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/source"
)

// NewLinter returns a linter under the configuration that applies to path. With an error
// in that configuration it still returns a linter if it can, which then uses the defaults.
type NewLinter func(path string) (*lint.Linter, error)

type server struct {
	out       io.Writer
	writeErr  error
	version   string
	newLinter NewLinter
	// documents holds the open files by URI.
	documents map[string]*document
	shutDown  bool
	// lastError is the configuration error that the user was last shown.
	lastError string
}

// Serve answers one editor until it exits. clean reports whether it asked for a shutdown first.
func Serve(in io.Reader, out io.Writer, version string, newLinter NewLinter) (clean bool, err error) {
	s := &server{out: out, version: version, newLinter: newLinter, documents: map[string]*document{}}
	for reader := bufio.NewReader(in); s.writeErr == nil; {
		body, err := readBody(reader)
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return s.shutDown, nil
		} else if err != nil {
			return false, err
		}
		var m message
		if err := json.Unmarshal(body, &m); err != nil {
			s.send(map[string]any{"id": nil, "error": responseError{parseError, err.Error()}})
		} else if m.Method == "exit" {
			return s.shutDown, nil
		} else {
			s.receive(m)
		}
	}
	return false, s.writeErr
}

func (s *server) send(fields map[string]any) {
	s.writeErr = cmp.Or(s.writeErr, writeMessage(s.out, fields))
}

func (s *server) notify(method string, params any) {
	s.send(map[string]any{"method": method, "params": params})
}

func (s *server) receive(m message) {
	var p params
	var result any
	var failure *responseError
	if err := json.Unmarshal(m.Params, &p); err != nil && m.Params != nil {
		failure = &responseError{invalidParams, err.Error()}
	} else if m.ID == nil {
		s.handleNotification(m.Method, &p)
	} else {
		result, failure = s.handleRequest(m.Method, &p)
	}
	switch {
	case m.ID == nil:
	case failure != nil:
		s.send(map[string]any{"id": m.ID, "error": failure})
	default:
		s.send(map[string]any{"id": m.ID, "result": result})
	}
}

var features = map[string]func(*document, *params) any{
	"textDocument/codeAction": (*document).codeActions,
	"textDocument/hover":      (*document).hover,
	"textDocument/completion": (*document).completions,
	"textDocument/codeLens":   (*document).codeLenses,
}

func (s *server) handleRequest(method string, p *params) (any, *responseError) {
	switch d := s.documents[p.TextDocument.URI]; {
	case s.shutDown || method == "":
		return nil, &responseError{invalidRequest, "the request has no method, or comes after a shutdown"}
	case method == "initialize":
		return map[string]any{
			"serverInfo": map[string]string{"name": "skilllint", "version": s.version},
			"capabilities": map[string]any{
				"positionEncoding":   "utf-16",
				"textDocumentSync":   map[string]any{"openClose": true, "change": 2, "save": true},
				"codeActionProvider": map[string]any{"codeActionKinds": []string{quickFix, fixAll}},
				"hoverProvider":      true, "completionProvider": struct{}{}, "codeLensProvider": struct{}{},
			},
		}, nil
	case method == "shutdown":
		s.shutDown = true
		return nil, nil
	case features[method] == nil:
		return nil, &responseError{methodNotFound, "not supported: " + method}
	case d == nil || d.skill == nil:
		return nil, nil
	default:
		return features[method](d, p), nil
	}
}

func (s *server) handleNotification(method string, p *params) {
	uri := p.TextDocument.URI
	switch d := s.documents[uri]; {
	case method == "textDocument/didOpen" && pathOf(uri) != "":
		s.documents[uri] = &document{uri: uri, version: p.TextDocument.Version, file: &source.File{Path: pathOf(uri), Text: p.TextDocument.Text}}
		s.check(s.documents[uri])
	case method == "textDocument/didChange" && d != nil:
		d.edit(p)
		s.check(d)
	case method == "textDocument/didClose" && d != nil:
		delete(s.documents, uri)
		s.notify("textDocument/publishDiagnostics", map[string]any{"uri": uri, "diagnostics": []diagnostic{}})
	case method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles" || method == "workspace/didChangeConfiguration":
		// What was saved may be a configuration, or the target of a link in any open file.
		for _, uri := range slices.Sorted(maps.Keys(s.documents)) {
			s.documents[uri].linter = nil
			s.check(s.documents[uri])
		}
	}
}

func (s *server) check(d *document) {
	if d.linter == nil {
		var err error
		if d.linter, err = s.newLinter(d.file.Path); err != nil && err.Error() != s.lastError {
			s.lastError = err.Error()
			s.notify("window/showMessage", map[string]any{"type": 1, "message": "skilllint: " + err.Error()})
		}
		if d.linter == nil {
			return
		}
	}
	d.lint()
	diagnostics := []diagnostic{}
	for _, f := range d.findings {
		diagnostics = append(diagnostics, d.diagnostic(f))
	}
	s.notify("textDocument/publishDiagnostics", map[string]any{"uri": d.uri, "version": d.version, "diagnostics": diagnostics})
}
