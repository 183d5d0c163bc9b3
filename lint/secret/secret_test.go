package secret_test

import (
	"strings"
	"testing"

	"github.com/skilllint/skilllint/lint/secret"
	"github.com/skilllint/skilllint/lint/source"
)

// made returns text that looks random. The credentials are put together here so that no scanner finds one in this file.
func made(length int) string { return strings.Repeat("Q7ZR2MXK4TVB6NWC", length)[:length] }

func TestCredentialsAreFoundAndMasked(t *testing.T) {
	for prefix, rest := range map[string]string{
		"AKIA": made(16), "ghp_": made(36), "github_pat_": made(22) + "_" + made(59), "glpat-": made(20), "sk-ant-": "api03-" + made(95),
		"sk-proj-": made(60), "AIza": made(35), "sk_live_": made(24), "npm_": made(36),
	} {
		for _, around := range [][2]string{{"", ""}, {"TOKEN=", "\n"}, {"鍵は", "です"}, {`{"key": "`, `"}`}, {`a\n`, ""}, {"Bearer%20", ""}, {`C:\keys\`, ""}, {"%", "%"}} {
			text := around[0] + prefix + rest + around[1]
			if got, want := secret.Mask(text), around[0]+prefix+strings.Repeat("*", len(rest))+around[1]; got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
}

func TestAWSSecretIsKnownByWhatIsBesideIt(t *testing.T) {
	value := made(20) + "/q+" + made(17)
	for _, text := range []string{"AKIA" + made(16) + "," + value, value + " AKIA" + made(16), "id=AKIA" + made(16) + "\naws_secret_access_key = " + value, "AWS_SECRET_ACCESS_KEY=" + value} {
		if found := secret.In(text).Whole(); strings.Contains(secret.Mask(text), "q+") || len(found) != 1+strings.Count(text, "AKIA") {
			t.Errorf("%q gives %v", text, found)
		}
	}
	if found := secret.In(value).Whole(); found != nil {
		t.Errorf("alone, it is taken for a %s", found[0].What)
	}
}

func TestShortenedCredentialIsMaskedButNotReported(t *testing.T) {
	if text := "ghp_" + made(26) + "..."; secret.In(text).Whole() != nil || strings.Contains(secret.Mask(text), made(4)) {
		t.Errorf("got %q", secret.Mask(text))
	}
}

func TestPlaceholdersAreLeft(t *testing.T) {
	for _, text := range []string{
		"AKIA" + "IOSFODNN7EXAMPLE", "ghp_" + strings.Repeat("x", 36), "ghp_" + made(20), "sk-proj-your" + made(60), "ask-proj-" + made(60),
		"ghp_" + "a1b2c3d4e5f6g7h8i9j0k1l2m3n4o5p6q7r8",
		"-----BEGIN PRIVATE KEY-----\n" + made(70) + "...\n-----END PRIVATE KEY-----",
	} {
		if found := secret.In(text).Whole(); found != nil {
			t.Errorf("%q is taken for a %s", text, found[0].What)
		}
	}
}

func TestPartOfACredentialIsMasked(t *testing.T) {
	for _, text := range []string{"ghp_" + made(36), "-----BEGIN RSA PRIVATE KEY-----\n" + strings.Repeat(made(64)+"\n", 25) + "-----END RSA PRIVATE KEY-----"} {
		if got := secret.In(text).Part(source.Range(len(text)/2, 10)); strings.Trim(got, "*\n") != "" {
			t.Errorf("got %q", got)
		}
	}
}

func TestEveryKindIsFoundBesidePunctuation(t *testing.T) {
	lines := strings.Repeat(made(64)+"\n", 4)
	armored := func(kind, armor string) string {
		return "-----BEGIN " + kind + "-----\n" + armor + lines + "-----END " + kind + "-----"
	}
	for _, credential := range []string{
		"ghp_" + made(36), "ghs_" + "48213_eyJ" + made(30) + ".eyJ" + made(80) + "." + made(86), "AKIA" + made(16),
		"xapp-" + "1-A" + made(10) + "-7311942056183-" + made(64), "xoxe." + "xoxp-1-" + made(160), "xoxe-" + "1-" + made(146),
		"https://hooks.slack.com/" + "services/T" + made(9) + "/B" + made(10) + "/" + made(24),
		armored("PGP PRIVATE KEY BLOCK", "Version: GnuPG v2.0.22 (GNU/Linux)\n\n"),
		armored("RSA PRIVATE KEY", "Proc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,3F17F5316E2BAC89\n\n"),
	} {
		for _, around := range [][2]string{{"", ""}, {"_", "_"}, {"${T:-", "}"}, {"--", "."}, {"MY_TOKEN_", ""}} {
			text := around[0] + credential + around[1]
			if found := secret.In(text).Whole(); len(found) != 1 || strings.Contains(secret.Mask(text), made(12)) {
				t.Errorf("%q gives %d matches and %q", text, len(found), secret.Mask(text))
			}
		}
	}
}

func TestWhatIsCutFromATextIsMasked(t *testing.T) {
	for _, text := range []string{"Use ghp_" + made(36), "-----BEGIN PRIVATE KEY-----\n" + made(64) + "\n-----END PRIVATE KEY-----"} {
		secrets := secret.In(text)
		for from := range len(text) {
			for to := from; to <= len(text); to++ {
				if got := secrets.Mask("`" + text[from:to] + "`"); strings.Contains(got, made(8)) {
					t.Fatalf("%q became %q", text[from:to], got)
				}
			}
		}
	}
}
