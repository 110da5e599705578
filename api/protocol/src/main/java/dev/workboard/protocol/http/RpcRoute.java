package dev.workboard.protocol.http;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.access.Scope;
import dev.workboard.protocol.access.Caller;
import dev.workboard.protocol.access.Credentials;
import dev.workboard.protocol.catalog.Catalog;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/** Serves {@code POST /rpc/<method>}. The request's body is the method's params, and the response's is its payload. */
final class RpcRoute extends Route {
    private final Catalog catalog;
    private final Credentials credentials;

    RpcRoute(Catalog catalog, Credentials credentials) {
        super("POST");
        this.catalog = catalog;
        this.credentials = credentials;
    }

    @Override
    CompletableFuture<?> answer(HttpServletRequest request) throws IOException {
        String narrowed = request.getHeader(Routes.SCOPES_HEADER);
        Caller caller = identify(credentials, request)
                .operator(narrowed == null ? Scope.ALL : Scope.named(List.of(narrowed.split("\\s*,\\s*"))));
        String method = requireNonNullElse(request.getPathInfo(), "/").substring(1);
        JsonNode params = catalog.withRequestId(method, body(request), request.getHeader(Routes.REQUEST_ID_HEADER));
        CompletableFuture<?> call = catalog.call(method, caller, params);
        return catalog.operations().waits(method, params) ? DisconnectMonitor.during(call, request) : call;
    }
}
