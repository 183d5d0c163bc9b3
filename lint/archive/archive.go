// Package archive reads and writes the zip files that skills are uploaded in. Nothing is unpacked to the disk.
package archive

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
)

// The limits, which are far above what an upload may hold.
const (
	// MaxSize bounds an archive, and also its files once unpacked.
	MaxSize = 64 << 20
	// MaxEntries bounds its files and folders together.
	MaxEntries = 10_000
	maxName    = 1000
)

// The refusals for size.
var (
	ErrTooLarge = fmt.Errorf("it is over the limit of %d MB, packed or unpacked", MaxSize>>20)
	ErrTooMany  = fmt.Errorf("it is over the limit of %s files and folders", phrase.Thousands(MaxEntries))
)

// IsNamed reports whether a file has the name of an archive.
func IsNamed(name string) bool { return search.HasAnySuffix(strings.ToLower(name), ".zip", ".skill") }

// The bytes that start an entry, its record in the index, and the end of the index.
const (
	entrySignature  = "PK\x03\x04"
	recordSignature = "PK\x01\x02"
	endSignature    = "PK\x05\x06"
)

// IsZip reports whether a file's bytes start as those of a zip do.
func IsZip(raw string) bool {
	return strings.HasPrefix(raw, entrySignature) || strings.HasPrefix(raw, endSignature)
}

// Archive is the files of a zip that is known to be whole.
type Archive struct {
	fs.FS
	// Names holds the path of each file.
	Names []string
}

// Open checks every entry of a zip, and returns its files without the litter that Finder adds.
func Open(raw string) (*Archive, error) {
	// The reader keeps several times a record's size in memory, so they are counted first.
	if strings.Count(raw, recordSignature) > 2*MaxEntries {
		return nil, ErrTooMany
	}
	reader, err := zip.NewReader(strings.NewReader(raw), int64(len(raw)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // checkEntry names such a path
		return nil, errors.New("it is not a zip file, or is damaged")
	}
	for _, file := range reader.File {
		file.Name = portableName(file.Name)
		if err := checkEntry(file); err != nil {
			return nil, fmt.Errorf("its entry %s %w", phrase.Quote(file.Name), err)
		}
	}
	reader.File = slices.DeleteFunc(reader.File, func(file *zip.File) bool { return file.Mode().IsDir() || isLitter(file.Name) })
	for _, file := range reader.File {
		file.Name = path.Clean(file.Name)
	}
	if err := checkWhole(reader.File, len(raw)); err != nil {
		return nil, err
	}
	a := &Archive{FS: reader}
	for _, file := range reader.File {
		isScript, err := readThrough(file)
		if err != nil {
			return nil, fmt.Errorf("its entry %s cannot be unpacked: %w", phrase.Quote(file.Name), err)
		}
		// Where the maker had no modes to keep, a script cannot be blamed for lacking one.
		if maker := file.CreatorVersion >> 8; maker != madeOnUnix && maker != madeOnMacOS {
			file.SetMode(modeOf(isScript))
		}
		a.Names = append(a.Names, file.Name)
	}
	return a, nil
}

// portableName undoes what Windows does to a name: its old code page, and backslashes.
func portableName(name string) string {
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // every byte has a character
	}
	return strings.ReplaceAll(name, `\`, "/")
}

func isLitter(name string) bool {
	base := path.Base(name)
	return strings.HasPrefix(name, "__MACOSX/") || strings.HasPrefix(base, "._") || base == ".DS_Store"
}

const encryptedFlag = 1

func checkEntry(file *zip.File) error {
	hasDrive := len(file.Name) > 1 && file.Name[1] == ':'
	switch {
	case len(file.Name) > maxName:
		return fmt.Errorf("has a name of more than %s bytes", phrase.Thousands(maxName))
	case hasDrive, path.IsAbs(file.Name), slices.Contains(strings.Split(file.Name, "/"), ".."):
		return errors.New("leaves the archive")
	case file.Mode().Type()&^fs.ModeDir != 0:
		return errors.New("is a link or a device; pack the file itself")
	case file.Flags&encryptedFlag != 0:
		return errors.New("is encrypted")
	}
	return nil
}

// checkWhole judges the files together, by what the index says of them.
func checkWhole(files []*zip.File, size int) error {
	var packed, unpacked uint64
	isFolder := map[string]bool{".": true}
	for _, file := range files {
		// Each is cut down first, so that the sums cannot wrap around.
		packed, unpacked = packed+min(file.CompressedSize64, MaxSize+1), unpacked+min(file.UncompressedSize64, MaxSize+1)
		if !enter(isFolder, file.Name) {
			return fmt.Errorf("it has two entries for %s, and programs differ on which they unpack", phrase.Quote(file.Name))
		}
		if len(isFolder)-1 > MaxEntries {
			return ErrTooMany
		}
	}
	if unpacked > MaxSize {
		return ErrTooLarge
	}
	if packed > uint64(size) {
		return errors.New("it is damaged: its entries overlap")
	}
	return nil
}

// enter notes a file and the folders above it. It is false if the file, or one of them as a file, is there already.
func enter(isFolder map[string]bool, name string) bool {
	if _, isTaken := isFolder[name]; isTaken {
		return false
	}
	isFolder[name] = false
	for dir := path.Dir(name); !isFolder[dir]; dir = path.Dir(dir) {
		if _, isFile := isFolder[dir]; isFile {
			return false
		}
		isFolder[dir] = true
	}
	return true
}

// The systems whose zips carry file modes, as an entry names its maker.
const (
	madeOnUnix  = 3
	madeOnMacOS = 19
)

// readThrough reads a file to its end, where its size and checksum are compared with the index.
func readThrough(file *zip.File) (isScript bool, err error) {
	content, err := file.Open()
	if err != nil {
		return false, err
	}
	defer func() { _ = content.Close() }()
	start, err := io.ReadAll(io.LimitReader(content, 2))
	if err != nil {
		return false, err
	}
	_, err = io.Copy(io.Discard, content)
	return string(start) == "#!", err
}
