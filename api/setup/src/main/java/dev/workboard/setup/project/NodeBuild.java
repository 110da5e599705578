package dev.workboard.setup.project;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Finds the build of a project with a {@code package.json}. No setup writes a lock file that the project does not have. */
final class NodeBuild {
    /** The usual scripts that run during an install and read none of the project's sources. */
    private static final Pattern BUILDS_NOTHING = Pattern.compile(
            "|(not-in-publish \\|\\||in-publish &&) .*|(npx )?(husky( install)?|simple-git-hooks|lefthook install|patch-package|only-allow \\w+)( \\|\\| true)?");

    private NodeBuild() {}

    static Optional<Build> of(TrackedFiles files) {
        if (!files.hasAny("package.json")) {
            return Optional.empty();
        }
        JsonNode manifest = files.tree("package.json", JsonMapper.shared());
        // Package managers of other languages, such as C's clib, give their manifests the same name.
        if (manifest.has("src") && !manifest.has("scripts") && !manifest.has("main")) {
            return Optional.empty();
        }
        String declared = manifest.path("packageManager").asString("");
        String tool = declared.matches("(npm|pnpm|yarn)@.*") ? declared.replaceFirst("@.*", "") : toolByFiles(files);
        String setup = switch (tool) {
            case "pnpm" -> "pnpm install " + (files.hasAny("pnpm-lock.yaml") ? "--frozen-lockfile" : "--no-lockfile");
            case "yarn" -> "yarn install " + yarnOption(files, declared);
            default ->
                files.hasAny("package-lock.json", "npm-shrinkwrap.json")
                        ? "npm ci"
                        : "npm install --no-package-lock --no-audit";
        };
        String script = manifest.at("/scripts/test").asString("");
        // The script that npm init writes says this, and fails.
        boolean tested = !script.isBlank() && !script.contains("no test specified");
        return Optional.of(
                new Build(tool, setup, inputs(files, manifest, tool, setup), tested ? tool + " test" : null));
    }

    /** There are none if installing also builds the project's own sources. Yarn 2 and later keep the packages outside the worktree. */
    private static List<String> inputs(TrackedFiles files, JsonNode manifest, String tool, String setup) {
        boolean builds = files.hasAny("binding.gyp")
                || Stream.of("preinstall", "install", "postinstall", "prepublish", "prepare")
                        .map(name -> manifest.path("scripts").path(name).asString(""))
                        .anyMatch(BUILDS_NOTHING.asMatchPredicate().negate());
        if (builds || setup.contains("immutable")) {
            return List.of();
        }
        List<String> locks = switch (tool) {
            case "pnpm" -> List.of("pnpm-lock.yaml", "pnpm-workspace.yaml", ".pnpmfile.*");
            case "yarn" -> List.of("yarn.lock", ".yarnrc");
            default -> List.of("package-lock.json", "npm-shrinkwrap.json");
        };
        return Stream.of(List.of("**/package.json"), locks, List.of(".npmrc", ".nvmrc", "patches/**"))
                .flatMap(List::stream)
                .toList();
    }

    private static String toolByFiles(TrackedFiles files) {
        if (files.hasAny("pnpm-lock.yaml", "pnpm-workspace.yaml")) {
            return "pnpm";
        }
        return files.hasAny("yarn.lock", ".yarnrc.yml") ? "yarn" : "npm";
    }

    /** Yarn 2 renamed the options, and cannot do without a lock file. */
    private static String yarnOption(TrackedFiles files, String declared) {
        boolean classic = declared.isEmpty()
                ? !files.hasAny(".yarnrc.yml") && !files.text("yarn.lock").contains("__metadata:")
                : declared.startsWith("yarn@1.");
        if (files.hasAny("yarn.lock")) {
            return classic ? "--frozen-lockfile" : "--immutable";
        }
        return classic ? "--no-lockfile" : "--no-immutable";
    }
}
