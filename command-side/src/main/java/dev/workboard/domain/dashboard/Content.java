package dev.workboard.domain.dashboard;

import dev.workboard.domain.BlobHash;
import dev.workboard.domain.FreeText;
import dev.workboard.domain.Retained;
import dev.workboard.domain.Sha256;
import org.jspecify.annotations.Nullable;

/**
 * What a widget shows: a page, something that the web UI draws itself, or an app of an MCP server.
 *
 * @param sha256 of a page's bytes, unless they were redacted
 * @param props a JSON object, as text
 */
public record Content(
        @BlobHash @Nullable String sha256,
        @Nullable Integer byteSize,
        @Retained @Nullable String pluginKind,
        @FreeText @Nullable String props,
        @Nullable App app) {
    public static final String HTML = "html";
    public static final String PLUGIN = "plugin";
    public static final String MCP_APP = "mcp-app";

    public record App(
            @Retained String serverName,
            @Retained String toolName,
            @Retained String uiResourceUri,
            @Retained @Nullable String toolCallId) {}

    public static Content page(byte[] html) {
        return new Content(Sha256.hex(html), html.length, null, null, null);
    }

    public static Content plugin(String pluginKind, @Nullable String props) {
        return new Content(null, null, pluginKind, props, null);
    }

    public static Content of(App app) {
        return new Content(null, null, null, null, app);
    }

    public String kind() {
        return pluginKind != null ? PLUGIN : app != null ? MCP_APP : HTML;
    }
}
