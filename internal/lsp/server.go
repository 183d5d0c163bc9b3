// Package lsp is the language server: a view over the same linter, rules and fixer as the command line.
package lsp

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"slices"

	"github.com/skilllint/skilllint/lint/source"
)

type server struct {
	out      io.Writer
	writeErr error
	version  string
	open     func() (*Workspace, error)
	// view is nil until a workspace could be opened, and openErr says why the last try failed.
	view    *view
	openErr error
	// documents holds the open files by URI.
	documents             map[string]*document
	initialized, shutDown bool
	// resolvesEdits is set when the editor asks for the edit of an action once that is chosen.
	resolvesEdits bool
	// lastError is the configuration error that the user was last shown.
	lastError string
}

func newServer(out io.Writer, version string, open func() (*Workspace, error)) *server {
	return &server{out: out, version: version, open: open, documents: map[string]*document{}}
}

// Serve answers one editor until it exits. open is called each time that the disk is to be read again.
// clean reports whether the editor asked for a shutdown first.
func Serve(in io.Reader, out io.Writer, version string, open func() (*Workspace, error)) (clean bool, err error) {
	s := newServer(out, version, open)
	reader := bufio.NewReader(in)
	for s.writeErr == nil {
		body, err := readBody(reader)
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return s.shutDown, nil
		}
		if err != nil {
			return false, err
		}
		var m message
		switch err := json.Unmarshal(body, &m); {
		case err != nil:
			s.send(map[string]any{"id": nil, "error": responseError{parseError, err.Error()}})
		case m.Method == "exit":
			return s.shutDown, nil
		default:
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
	if err := json.Unmarshal(m.Params, &p); err != nil && m.Params != nil {
		s.answer(m.ID, nil, &responseError{invalidParams, err.Error()})
		return
	}
	if m.ID == nil {
		s.handleNotification(m.Method, &p)
		return
	}
	result, failure := s.handleRequest(m.Method, &p, m.Params)
	s.answer(m.ID, result, failure)
}

func (s *server) answer(id json.RawMessage, result any, failure *responseError) {
	switch {
	case id == nil: // a notification gets no answer
	case failure != nil:
		s.send(map[string]any{"id": id, "error": failure})
	default:
		s.send(map[string]any{"id": id, "result": result})
	}
}

// features are the requests that are about a file in a skill.
var features = map[string]func(*document, *params) any{
	"textDocument/hover":        (*document).hover,
	"textDocument/completion":   (*document).completions,
	"textDocument/codeLens":     (*document).codeLenses,
	"textDocument/definition":   (*document).definition,
	"textDocument/documentLink": (*document).links,
}

// incrementalSync asks for only the changed part of a document.
const incrementalSync = 2

var capabilities = map[string]any{
	"positionEncoding":       "utf-16",
	"textDocumentSync":       map[string]any{"openClose": true, "change": incrementalSync, "save": true},
	"codeActionProvider":     map[string]any{"codeActionKinds": []string{quickFix, extract, fixAll}, "resolveProvider": true},
	"executeCommandProvider": map[string]any{"commands": []string{fixOnDisk}},
	"hoverProvider":          true,
	"completionProvider":     map[string]any{"triggerCharacters": []string{"/", "(", "#"}},
	"definitionProvider":     true,
	"documentLinkProvider":   struct{}{},
	"codeLensProvider":       struct{}{},
}

func (s *server) handleRequest(method string, p *params, raw json.RawMessage) (any, *responseError) {
	switch {
	case s.shutDown || method == "":
		return nil, &responseError{invalidRequest, "the request has no method, or comes after a shutdown"}
	case method == "initialize":
		s.initialized = true
		s.resolvesEdits = slices.Contains(p.Capabilities.TextDocument.CodeAction.ResolveSupport.Properties, "edit")
		return map[string]any{"serverInfo": map[string]string{"name": "skilllint", "version": s.version}, "capabilities": capabilities}, nil
	case !s.initialized:
		return nil, &responseError{notInitialized, "the first request has to be initialize"}
	case method == "shutdown":
		s.shutDown = true
		return nil, nil
	case method == "codeAction/resolve":
		return s.resolve(p, raw)
	case method == "workspace/executeCommand":
		if err := s.executeCommand(p); err != nil {
			return nil, &responseError{requestFailed, err.Error()}
		}
		return nil, nil
	}
	return s.handleFeature(method, p)
}

func (s *server) handleFeature(method string, p *params) (any, *responseError) {
	isAction := method == "textDocument/codeAction"
	switch d := s.documents[p.TextDocument.URI]; {
	case !isAction && features[method] == nil:
		return nil, &responseError{methodNotFound, "not supported: " + method}
	case d == nil, d.summary == nil && d.findings == nil:
		return nil, nil
	case isAction:
		return s.codeActions(d, p), nil
	case d.summary == nil:
		return nil, nil
	default:
		return features[method](d, p), nil
	}
}

func (s *server) handleNotification(method string, p *params) {
	uri := p.TextDocument.URI
	switch d := s.documents[uri]; {
	case !s.initialized:
	case method == "textDocument/didOpen" && pathOf(uri) != "":
		d = &document{uri: uri, version: p.TextDocument.Version, file: &source.File{Path: pathOf(uri), Text: p.TextDocument.Text}}
		s.documents[uri] = d
		s.opened(d)
		s.check(d)
	case method == "textDocument/didChange" && d != nil:
		d.edit(p)
		s.edited(d)
		s.check(d)
	case method == "textDocument/didClose" && d != nil:
		delete(s.documents, uri)
		s.notify("textDocument/publishDiagnostics", map[string]any{"uri": uri, "diagnostics": []diagnostic{}})
		// Its unsaved text is gone, and others may have rested on that.
		s.reloadFor(d)
		s.check(d)
	case method == "textDocument/didSave", method == "workspace/didChangeWatchedFiles":
		// What was saved may be a configuration, or the target of a link in any open file.
		s.reloadChanged()
		s.check(nil)
	case method == "workspace/didChangeConfiguration":
		s.reload()
		s.check(nil)
	}
}
