package lsp

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// The framing is written here because the JSON-RPC libraries close the connection on a malformed message.

// maxMessage is well above a skill at the size limit with every character escaped.
const maxMessage = 32 << 20

// The JSON-RPC error codes.
const (
	parseError     = -32700
	invalidRequest = -32600
	methodNotFound = -32601
	invalidParams  = -32602
	notInitialized = -32002
	requestFailed  = -32803
)

type message struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
}

type responseError struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

// readBody returns the next message. It passes over anything before a usable Content-Length header.
func readBody(in *bufio.Reader) ([]byte, error) {
	const header = "content-length:"
	length := -1
	for {
		line, err := in.ReadString('\n')
		if err != nil {
			return nil, err
		}
		// The header follows the last message with no line end between, so it may come after leftovers.
		lower := strings.ToLower(line)
		if at := strings.LastIndex(lower, header); at >= 0 {
			if length, err = strconv.Atoi(strings.TrimSpace(lower[at+len(header):])); err != nil || length > maxMessage {
				length = -1
			}
		} else if strings.TrimSpace(line) == "" && length >= 0 {
			body := make([]byte, length)
			_, err := io.ReadFull(in, body)
			return body, err
		}
	}
}

func writeMessage(out io.Writer, fields map[string]any) error {
	fields["jsonrpc"] = "2.0"
	body, err := json.Marshal(fields)
	if err == nil {
		_, err = fmt.Fprintf(out, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	return err
}
