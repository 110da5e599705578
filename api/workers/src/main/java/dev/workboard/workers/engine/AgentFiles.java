package dev.workboard.workers.engine;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.workboard.workers.isolation.FolderTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** The files from which coding agents load settings, hooks, MCP servers and instructions when they find them in a project. */
public final class AgentFiles {
    /** Matches the path of such a file from the top of a repository, at any depth. */
    public static final Pattern PATHS = Pattern.compile(
            "(?is)(.*/)?(\\.(claude|codex|gemini|opencode|cursor|agents|windsurf|goose|qwen)(/.*)?|(CLAUDE|AGENTS?|GEMINI|QWEN)(\\.\\w+)?\\.md|(?-i:CONTEXT\\.md)|\\.mcp\\.json|opencode\\.jsonc?|\\.(cursor|windsurf|cline)rules|\\.goosehints|copilot-instructions\\.md)");

    private AgentFiles() {}

    /** Deletes all of them below a folder, and the links that have their names. It follows no link. */
    public static void removeFrom(Path folder) throws IOException {
        for (Path child : FolderTree.open(folder)) {
            if (PATHS.matcher(child.getFileName().toString()).matches()) {
                FolderTree.remove(child);
            } else if (Files.isDirectory(child, NOFOLLOW_LINKS)) {
                removeFrom(child);
            }
        }
    }
}
