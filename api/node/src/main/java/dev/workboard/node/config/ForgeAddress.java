package dev.workboard.node.config;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where a remote's repository would be on a forge.
 *
 * @param site the address of the forge's pages
 * @param repository its owner and name there
 */
public record ForgeAddress(String site, String repository) {
    static final String OWNER_AND_NAME = "\\w[\\w.-]*/(?!\\.\\.?$)[\\w.-]+?";

    private static final String END = "(" + OWNER_AND_NAME + ")(?:\\.git)?/?";
    private static final Pattern WEB =
            Pattern.compile("(https?://)(?:[^/@]*@)?([\\w.:\\[\\]-]+(?:/[\\w.~-]+)*?)/" + END);
    private static final Pattern SSH = Pattern.compile("ssh://(?:[^/@]*@)?(?:ssh\\.)?([\\w.-]+)(?::\\d+)?/" + END);
    private static final Pattern SCP = Pattern.compile("(?:[^/@]*@)?([\\w.-]+):/?" + END);

    public static Optional<ForgeAddress> of(String url) {
        Matcher web = WEB.matcher(url);
        if (web.matches()) {
            return Optional.of(new ForgeAddress(web.group(1) + web.group(2), web.group(3)));
        }
        return Stream.of(SSH.matcher(url), SCP.matcher(url))
                .filter(Matcher::matches)
                .map(found -> new ForgeAddress("https://" + found.group(1), found.group(2)))
                .findFirst();
    }

    /** Whether GitHub itself runs the site, which then has its API on a host of its own. */
    public boolean isGitHubs() {
        return site.matches("(?i)https://(github\\.com|[\\w-]+\\.ghe\\.com)");
    }

    public String api(ForgeSettings.Kind kind) {
        if (kind == ForgeSettings.Kind.GITEA) {
            return site + "/api/v1";
        }
        return isGitHubs() ? site.replace("://", "://api.") : site + "/api/v3";
    }
}
