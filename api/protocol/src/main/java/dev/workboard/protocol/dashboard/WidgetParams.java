package dev.workboard.protocol.dashboard;

import static dev.workboard.protocol.param.Signature.needing;
import static dev.workboard.protocol.param.Signature.taking;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import dev.workboard.domain.dashboard.Capabilities;
import dev.workboard.domain.dashboard.Content;
import dev.workboard.domain.dashboard.Widget;
import dev.workboard.protocol.param.Args;
import dev.workboard.protocol.param.ExactParams;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.param.Signature;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A widget's content, look and capabilities, as methods and tools take them. */
final class WidgetParams {
    static final int JSON_LIMIT = 8192;
    private static final int HTML_LIMIT = 256 * 1024;

    static final Param<String> NAME =
            widgetName("name", "The widget's name, by which it is replaced, moved and removed.");
    static final Param<String> AFTER = widgetName("after", "The widget that it is to follow. Default: it comes last.");
    static final Param<String> TAB_ID = tabId("tabId");
    static final Param<String> TITLE = ExactParams.matching("title", "(?s)(?=.*\\S).{1,80}", "1 to 80 characters", "");
    static final Param<Widget.HeightMode> HEIGHT_MODE = Params.choice("heightMode", Widget.HeightMode.class, "");
    static final Param<String> PRESENTATION = frame("presentation");

    private static final Map<String, Widget.Size> SIZES = Map.of(
            "sm",
            new Widget.Size(3, 3),
            "md",
            Widget.Size.USUAL,
            "lg",
            new Widget.Size(8, 6),
            "xl",
            new Widget.Size(12, 8),
            "full",
            new Widget.Size(12, 8));
    static final Param<Widget.Size> SIZE = ExactParams.oneOf(
                    "size", List.of("sm", "md", "lg", "xl", "full"), "3, 6, 8 or all 12 columns wide. Default: md.")
            .map(SIZES::get);

    static final Param<byte[]> HTML =
            Params.verbatim("html", "At most 256 KiB.").map(WidgetParams::page);
    static final Param<String> PLUGIN_KIND = ExactParams.matching(
            "pluginKind",
            "[a-z0-9][a-z0-9-]{0,63}:[a-z0-9][a-z0-9._-]{0,63}",
            "of the form owner:kind",
            "workboard:card with props {cardId}, workboard:board with {boardId?}, or workboard:mini with {boardId?, limit?}.");
    static final Param<String> PROPS =
            ExactParams.jsonObject("props", JSON_LIMIT, "").map(Object::toString);

    private static final Param<String> KIND =
            ExactParams.oneOf("kind", List.of(Content.HTML, Content.PLUGIN, Content.MCP_APP), "");
    private static final Param<String> SERVER = Params.text("serverName", 120, "One that the operator has configured.");
    private static final Param<String> TOOL = Params.text("toolName", 269, "");
    private static final Param<String> RESOURCE =
            ExactParams.matching("uiResourceUri", "ui://\\S{1,2000}", "a ui:// address", "");
    private static final Param<String> CALL_ID = Params.text("toolCallId", 269, "");
    private static final Param<Content.App> DESCRIPTOR = Params.object(
                    "descriptor", needing(SERVER, TOOL, RESOURCE).and(CALL_ID), "")
            .map(Args::strictly)
            .map(app ->
                    new Content.App(app.require(SERVER), app.require(TOOL), app.require(RESOURCE), app.get(CALL_ID)));
    static final Param<Source> CONTENT = Params.object(
                    "content", needing(KIND).and(HTML, PLUGIN_KIND, PROPS, DESCRIPTOR), "")
            .map(WidgetParams::source);

    private static final Param<List<String>> NET_ORIGINS = origins("netOrigins");
    private static final Param<List<String>> NET = origins("net");
    private static final Param<List<String>> TOOLS = ids("tools");
    private static final Param<List<String>> DATA = ids("data");
    private static final Param<List<String>> ACTIONS = ids("actions");
    private static final Param<Boolean> PROMPT = Params.flag("prompt", "");
    private static final Signature MANIFEST_FIELDS = taking(NET_ORIGINS, TOOLS, NET, DATA, ACTIONS, PROMPT);
    static final Param<Capabilities> DECLARED = capabilities("declared", taking(NET_ORIGINS, TOOLS), "");
    static final Param<Capabilities> MANIFEST = capabilities("manifest", MANIFEST_FIELDS, "In place of `declared`.");
    static final Param<Capabilities> CAPABILITIES = capabilities(
            "capabilities",
            MANIFEST_FIELDS,
            "What a person must allow first. netOrigins: HTTPS origins to fetch from. tools: workboard.cards.list, workboard.boards.list, workboard.stats, workboard.dispatch, binding.refresh, cron.trigger:<jobId>, prompt; for an MCP app, its server's tools.");

    /** A widget's content, with the bytes of its HTML if it is a page. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Source(Content content, byte @Nullable [] html) {
        static Source page(byte[] html) {
            return new Source(Content.page(html), html);
        }

        static Source plugin(Args given) {
            return new Source(Content.plugin(given.require(PLUGIN_KIND), given.get(PROPS)), null);
        }
    }

    private WidgetParams() {}

    private static Param<String> widgetName(String name, String description) {
        return ExactParams.matching(
                name,
                "[a-z0-9][a-z0-9._-]{0,63}",
                "up to 64 lower-case letters, digits and . _ -, starting with a letter or digit",
                description);
    }

    static Param<String> tabId(String name) {
        return ExactParams.matching(name, "[a-z0-9-]{1,40}", "up to 40 lower-case letters, digits and dashes", "");
    }

    static Param<String> frame(String name) {
        return ExactParams.oneOf(name, List.of("card", "full-bleed", "frameless"), "");
    }

    static byte[] page(String html) {
        byte[] bytes = html.getBytes(UTF_8);
        if (bytes.length > HTML_LIMIT) {
            throw new Refusal(
                    Refusal.Reason.PARAMETER_TOO_LONG,
                    "The widget's HTML is " + bytes.length + " bytes long, and the limit is " + HTML_LIMIT + ".");
        }
        return bytes;
    }

    private static Source source(Args content) {
        return switch (content.require(KIND)) {
            case Content.HTML ->
                Source.page(content.as(needing(KIND, HTML)).strictly().require(HTML));
            case Content.PLUGIN ->
                Source.plugin(content.as(needing(KIND, PLUGIN_KIND, PROPS)).strictly());
            default ->
                new Source(
                        Content.of(
                                content.as(needing(KIND, DESCRIPTOR)).strictly().require(DESCRIPTOR)),
                        null);
        };
    }

    private static Param<List<String>> origins(String name) {
        return ExactParams.listOf(
                name,
                Params.verbatim(name, "")
                        .map(text -> Capabilities.origin(text)
                                .orElseThrow(() -> Refusal.invalid(Text.cut(text, 100)
                                        + " is not an exact HTTPS origin, such as https://api.example.com."))),
                32);
    }

    private static Param<List<String>> ids(String name) {
        return ExactParams.listOf(
                name,
                ExactParams.matching(
                        name,
                        "(?U)(?!\\s)[^\\p{Cc}\\p{Cf}]{1,269}(?<!\\s)",
                        "1 to 269 characters, without control characters or space around them",
                        ""),
                64);
    }

    private static Param<Capabilities> capabilities(String name, Signature fields, String description) {
        return Params.object(name, fields, description).map(Args::strictly).map(given -> {
            Capabilities all = new Capabilities(
                    joined(given, List.of(NET_ORIGINS, NET)).toList(),
                    Stream.concat(
                                    joined(given, List.of(TOOLS, DATA, ACTIONS)),
                                    Stream.of(WidgetPermissions.PROMPT).filter(prompt -> given.get(PROMPT, false)))
                            .toList());
            if (all.netOrigins().size() > 32 || all.tools().size() > 64) {
                throw new Refusal(
                        Refusal.Reason.PARAMETER_TOO_LONG, "A widget declares at most 32 origins and 64 tools.");
            }
            return all;
        });
    }

    private static Stream<String> joined(Args given, List<Param<List<String>>> lists) {
        return lists.stream().flatMap(list -> given.get(list, List.of()).stream());
    }
}
