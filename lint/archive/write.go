package archive

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"time"
)

// File is one entry to write.
type File struct {
	Name, Content string
	Executable    bool
}

func modeOf(executable bool) fs.FileMode {
	if executable {
		return 0o755
	}
	return 0o644
}

// Zip returns an archive of the files. It holds no time and no owner, so the same files give the same bytes.
func Zip(files []File) ([]byte, error) {
	var out bytes.Buffer
	writer := zip.NewWriter(&out)
	for _, file := range files {
		// A zip's calendar starts in 1980, and a day later no time zone takes it back before that.
		header := &zip.FileHeader{Name: file.Name, Method: zip.Deflate, Modified: time.Date(1980, 1, 2, 0, 0, 0, 0, time.UTC)}
		header.SetMode(modeOf(file.Executable))
		entry, err := writer.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := io.WriteString(entry, file.Content); err != nil {
			return nil, err
		}
	}
	err := writer.Close()
	return out.Bytes(), err
}
