package dev.workboard.delivery.change;

import dev.workboard.domain.redaction.LeakedText;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Knows secrets by the names of their files, and by the forms that their issuers publish. */
final class SecretPatterns {
    /** No secret's pattern is longer than this. */
    static final int LONGEST = 1024;

    private static final Pattern NAMES = Pattern.compile(
            "(?i)(.*/)?(\\.env(\\.[^/]+)?|[^/]+\\.env|id_(rsa|dsa|ecdsa|ed25519)(_sk)?|[^/]+\\.(p12|pfx|jks|keystore|kdbx|ppk|tfstate(\\.backup)?)"
                    + "|[._]netrc|\\.pgpass|\\.pypirc|\\.htpasswd|\\.git-credentials|\\.?credentials\\.(json|toml)|\\.aws/credentials|\\.docker/config\\.json|\\.kube/config|\\.codex/auth\\.json|master\\.key)");

    private static final Pattern TEMPLATES = Pattern.compile(
            "(?i).*[./_-](example|sample|template|dist|defaults?|schema)(\\.env)?|(example|sample|template)\\.env|.*\\.(md|[cm]?[jt]s|py|rb|go|rs)");

    private static final Pattern CONTENTS = Pattern.compile(String.join(
            "|",
            "-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\\s|\\\\[nr]|[\"'+]){1,40}(?:[\\w-]{1,20}: [^\\n]{1,80}\\s{1,4}){0,3}[A-Za-z0-9+/]{30}[A-Za-z0-9+/=\\s]{0,200}",
            "\\b(?:AKIA|ASIA)[A-Z0-9]{16}\\b",
            "\\bgh[pousr]_[A-Za-z0-9]{36,255}",
            "\\bgithub_pat_\\w{60,255}",
            "\\bglpat-[\\w-]{20,100}",
            "\\bxox[abprs]-[\\w-]{20,200}",
            "\\bsk-(?:ant|proj|svcacct|or)-[\\w-]{20,300}",
            "\\bsk-[A-Za-z0-9]{48}\\b",
            "\\b[rs]k_live_\\w{20,200}",
            "\\bAIza[\\w-]{35}",
            "\\bnpm_[A-Za-z0-9]{36}\\b",
            "\\bpypi-AgE[\\w-]{50,300}",
            "\\bhf_[A-Za-z]{34}\\b",
            "\\bAGE-SECRET-KEY-1[A-Z0-9]{58}",
            "\\bwb[aor]_[0-9a-f]{16}_[0-9a-f]{48}",
            "(?i:aws_secret_access_key)\\W{1,6}[A-Za-z0-9+/]{40}",
            "_authToken=[\\w+/=.-]{20,300}"));

    private SecretPatterns() {}

    static boolean isNamedAsOne(String path) {
        return NAMES.matcher(path).matches() && !TEMPLATES.matcher(path).matches();
    }

    static String erasedFrom(String text) {
        return CONTENTS.matcher(text).replaceAll(Matcher.quoteReplacement(LeakedText.REDACTED));
    }

    static Stream<String> in(String text) {
        return CONTENTS.matcher(text)
                .results()
                .map(MatchResult::group)
                .filter(found -> !found.endsWith("EXAMPLE") && !found.endsWith("EXAMPLEKEY"));
    }
}
