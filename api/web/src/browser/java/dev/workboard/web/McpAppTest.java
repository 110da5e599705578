package dev.workboard.web;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.options.AriaRole;
import dev.workboard.protocol.mcp.McpTools;
import dev.workboard.protocol.testing.Reply;
import dev.workboard.server.testing.TestServer;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessServerFeatures.SyncResourceSpecification;
import io.modelcontextprotocol.server.McpStatelessServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.server.transport.HttpServletStatelessServerTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jetty.ee11.servlet.ServletContextHandler;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.component.LifeCycle;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** An app from a real MCP server, which is the official SDK's on a port of its own. */
@Tag("slow")
class McpAppTest extends WidgetTest {
    private static final String URI_OF_APP = "ui://counter/app";
    private static final String APP = """
<!doctype html><button>Count</button><output></output>
<script>
  const send = (message) => parent.postMessage({jsonrpc: '2.0', ...message}, '*');
  let teardown;
  const show = (text) => (document.querySelector('output').textContent = text);
  addEventListener('message', ({data}) => {
    if (data.id === 'hello') { send({method: 'ui/notifications/initialized'}); show('ready in ' + data.result.hostContext.theme); }
    if (data.method === 'ui/resource-teardown') { teardown = data.id; send({id: 'save', method: 'tools/call', params: {name: 'count'}}); }
    if (data.id === 'save') send({id: teardown, result: {}});
    if (data.id === 'count') show(data.result ? 'counted ' + data.result.content[0].text : 'refused');
  });
  document.querySelector('button').onclick = () => send({id: 'count', method: 'tools/call', params: {name: 'count'}});
  send({id: 'hello', method: 'ui/initialize', params: {protocolVersion: '2026-01-26', appInfo: {name: 'counter', version: '1'}, appCapabilities: {}}});
</script>""";

    private final AtomicInteger calls = new AtomicInteger();
    private final Server counter = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));

    @BeforeEach
    void startMcpServer() {
        HttpServletStatelessServerTransport transport = HttpServletStatelessServerTransport.builder()
                .jsonMapper(McpTools.JSON)
                .messageEndpoint("/mcp")
                .build();
        Map<String, Object> meta =
                map("ui", map("csp", map("connectDomains", List.of("https://wanted.test", "https://both.test"))));
        McpServer.sync(transport)
                .serverInfo("counter", "1")
                .jsonMapper(McpTools.JSON)
                .tools(tool("count", "app"), tool("for-models", "model"), tool("undeclared", "app"))
                .resources(new SyncResourceSpecification(
                        McpSchema.Resource.builder(URI_OF_APP, "app").build(),
                        (context, request) -> McpSchema.ReadResourceResult.builder(
                                        List.of(McpSchema.TextResourceContents.builder(URI_OF_APP, APP)
                                                .mimeType("text/html;profile=mcp-app")
                                                .meta(meta)
                                                .build()))
                                .build()))
                .build();
        ServletContextHandler servlets = new ServletContextHandler();
        servlets.addServlet(transport, "/mcp").setAsyncSupported(true);
        counter.setHandler(servlets);
        LifeCycle.start(counter);
        server.close();
        server = new TestServer(folder, Map.of("WORKBOARD_MCP_SERVERS_COUNTER_URL", counter.getURI() + "mcp"));
        put("counter", "count", "for-models").ok();
    }

    @AfterEach
    void stopMcpServer() {
        LifeCycle.stop(counter);
    }

    private SyncToolSpecification tool(String name, String audience) {
        return new SyncToolSpecification(
                McpSchema.Tool.builder(name, McpTools.JSON, "{\"type\":\"object\"}")
                        .meta(map("ui", map("visibility", List.of(audience))))
                        .build(),
                (context, request) -> McpSchema.CallToolResult.builder()
                        .addTextContent(String.valueOf(calls.incrementAndGet()))
                        .build());
    }

    private Reply put(String serverName, String... tools) {
        return server.plainTool(
                TOKEN,
                "dashboard",
                "action",
                "widget_put",
                "name",
                "app",
                "capabilities",
                map("tools", tools, "netOrigins", List.of("https://both.test", "https://granted.test")),
                "content",
                map(
                        "kind",
                        "mcp-app",
                        "descriptor",
                        map("serverName", serverName, "toolName", "count", "uiResourceUri", URI_OF_APP)));
    }

    private JsonNode lease() {
        return server.plain(
                        "board.widget.appView",
                        "sessionKey",
                        HOME,
                        "name",
                        "app",
                        "revision",
                        stored("/widgets/0/revision"),
                        "instanceId",
                        stored("/widgets/0/instanceId"))
                .ok();
    }

    @Test
    void anAppShowsAtOnceAndCallsItsToolOnlyAfterItsGrant() {
        openDashboard();
        expect(inside("app").locator("output")).hasText("ready in light");
        inside("app").locator("button").click();
        expect(inside("app").locator("output")).hasText("refused");
        assertThat(calls).hasValue(0);

        button("Allow").click();
        expect(inside("app").locator("output")).hasText("ready in light");
        inside("app").locator("button").click();
        expect(inside("app").locator("output"))
                .hasText(Pattern.compile("counted [12]")); // the frame before the grant saves as it goes
    }

    @Test
    void eachCallIsCheckedAgainstTheLeaseThePresentGrantAndTheToolsAudience() {
        assertThat(put("unknown").message()).contains("no MCP server unknown");
        JsonNode early = lease();
        assertThat(early.at("/csp/connectDomains")).isEmpty();
        server.plain("board.widget.grant", "sessionKey", HOME, "name", "app", "decision", "granted")
                .ok();
        assertThat(each(lease().at("/csp/connectDomains"), "")).containsExactly("https://both.test");
        assertThat(Stream.of("count", "for-models", "undeclared")
                        .map(tool -> server.plain("board.app.callTool", "viewId", early.get("viewId"), "name", tool)
                                .status()))
                .containsExactly(200, 400, 400);

        server.skewMs.set(Duration.ofMinutes(11).toMillis());
        assertThat(server.plain("board.app.callTool", "viewId", early.get("viewId"), "name", "count")
                        .message())
                .contains("expired");
        JsonNode renewed = lease();
        server.plain("board.app.callTool", "viewId", renewed.get("viewId"), "name", "count")
                .ok();
        put("counter", "count", "undeclared").ok();
        assertThat(server.plain("board.app.callTool", "viewId", lease().get("viewId"), "name", "count")
                        .message())
                .contains("not been granted");
        assertThat(calls).hasValue(2);
    }

    @Test
    void anAppThatIsRemovedCanSaveItsStateFirst() {
        server.plain("board.widget.grant", "sessionKey", HOME, "name", "app", "decision", "granted")
                .ok();
        openDashboard();
        expect(inside("app").locator("output")).hasText("ready in light");

        role(AriaRole.LINK, "All boards").click();

        expect(page.locator("iframe")).hasCount(0);
        await().untilAsserted(() -> assertThat(calls).hasValue(1));
    }

    @Test
    void aServerThatIsDeadIsReportedInPlainWords() {
        LifeCycle.stop(counter);
        assertThat(failureOfView()).endsWith("nothing accepts connections at its address.");
        Map.of("sh -c 'read request'", "its process has ended.", "/no/such/program", "could not be started.")
                .forEach((command, why) -> {
                    server.close();
                    server = new TestServer(folder, Map.of("WORKBOARD_MCP_SERVERS_COUNTER_COMMAND", command));
                    assertThat(failureOfView()).endsWith(why);
                });
    }

    private String failureOfView() {
        return server.plain(
                        "board.widget.appView",
                        "sessionKey",
                        HOME,
                        "name",
                        "app",
                        "revision",
                        stored("/widgets/0/revision"),
                        "instanceId",
                        stored("/widgets/0/instanceId"))
                .message();
    }
}
