package dev.workboard.protocol.signin;

import static java.util.Objects.requireNonNullElse;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.GeneralException;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponse;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponseParser;
import com.nimbusds.openid.connect.sdk.UserInfoRequest;
import com.nimbusds.openid.connect.sdk.UserInfoResponse;
import com.nimbusds.openid.connect.sdk.claims.UserInfo;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import com.nimbusds.openid.connect.sdk.token.OIDCTokens;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import dev.workboard.node.config.SignInSettings;
import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.RequestFault;
import java.io.IOException;
import java.net.URI;

/** Speaks the authorization code flow with an OpenID Connect provider, and believes only a token that passes every check. */
final class IdentityProvider {
    private static final int TIMEOUT_MS = 10_000;
    private static final int MOST_KEY_BYTES = 256 * 1024;

    final SignInSettings settings;
    private final OIDCProviderMetadata metadata;
    private final IDTokenValidator validator;

    IdentityProvider(SignInSettings settings) {
        this.settings = settings;
        try {
            metadata = OIDCProviderMetadata.resolve(new Issuer(settings.issuer()), TIMEOUT_MS, TIMEOUT_MS);
            validator = new IDTokenValidator(
                    metadata.getIssuer(),
                    new ClientID(settings.clientId()),
                    new JWSVerificationKeySelector<>(
                            JWSAlgorithm.Family.SIGNATURE,
                            JWKSourceBuilder.create(
                                            metadata.getJWKSetURI().toURL(),
                                            new DefaultResourceRetriever(TIMEOUT_MS, TIMEOUT_MS, MOST_KEY_BYTES))
                                    .refreshAheadCache(false)
                                    .build()),
                    null);
        } catch (GeneralException | IOException e) {
            throw unusable(settings, e);
        }
    }

    /** Returns where the person's browser goes to sign in. */
    URI addressFor(Attempt attempt, int port, URI callback) {
        Scope scope = new Scope("openid", "email", "profile");
        // Some providers give groups only when asked, and others refuse a scope that they do not know.
        if (metadata.getScopes() != null && metadata.getScopes().contains("groups")) {
            scope.add("groups");
        }
        return new AuthenticationRequest.Builder(ResponseType.CODE, scope, validator.getClientID(), callback)
                .endpointURI(metadata.getAuthorizationEndpointURI())
                .state(attempt.state(port))
                .nonce(attempt.nonce())
                .codeChallenge(attempt.codeVerifier(), CodeChallengeMethod.S256)
                .build()
                .toURI();
    }

    Person redeem(String code, Attempt attempt, URI callback) {
        try {
            OIDCTokens tokens = tokensFor(
                    new AuthorizationCodeGrant(new AuthorizationCode(code), callback, attempt.codeVerifier()));
            UserInfo claims = new UserInfo(
                    validator.validate(tokens.getIDToken(), attempt.nonce()).toJSONObject());
            if (metadata.getUserInfoEndpointURI() != null
                    && (claims.getEmailAddress() == null
                            || (!settings.groups().isEmpty() && claims.getClaim("groups") == null))) {
                return Person.of(withUserInfo(claims, tokens));
            }
            return Person.of(claims);
        } catch (BadJOSEException e) {
            throw SignIn.failure("The provider's token is not valid: " + e.getMessage() + ".");
        } catch (JOSEException | ParseException | IOException e) {
            throw unusable(settings, e);
        }
    }

    private OIDCTokens tokensFor(AuthorizationCodeGrant grant) throws IOException, ParseException {
        URI endpoint = metadata.getTokenEndpointURI();
        TokenRequest.Builder request = settings.clientSecret() == null
                ? new TokenRequest.Builder(endpoint, validator.getClientID(), grant)
                : new TokenRequest.Builder(
                        endpoint,
                        new ClientSecretBasic(validator.getClientID(), new Secret(settings.clientSecret())),
                        grant);
        TokenResponse answer =
                OIDCTokenResponseParser.parse(send(request.build().toHTTPRequest()));
        if (!(answer instanceof OIDCTokenResponse success)) {
            var error = answer.toErrorResponse().getErrorObject();
            throw SignIn.failure("The provider has refused the sign-in: "
                    + requireNonNullElse(error.getDescription(), String.valueOf(error.getCode())) + ".");
        }
        if (success.getOIDCTokens().getIDToken() == null) {
            throw SignIn.failure("The provider has given no ID token.");
        }
        return success.getOIDCTokens();
    }

    /** The standard lets a provider leave claims out of its token, and give them at its UserInfo endpoint. */
    private UserInfo withUserInfo(UserInfo claims, OIDCTokens tokens) throws IOException, ParseException {
        UserInfoResponse answer = UserInfoResponse.parse(
                send(new UserInfoRequest(metadata.getUserInfoEndpointURI(), tokens.getAccessToken()).toHTTPRequest()));
        UserInfo more = answer.indicatesSuccess() ? answer.toSuccessResponse().getUserInfo() : null;
        if (more == null || !more.getSubject().equals(claims.getSubject())) {
            return claims;
        }
        if (claims.getEmailAddress() != null) {
            more.setEmailAddress(claims.getEmailAddress());
            more.setEmailVerified(claims.getEmailVerified());
        }
        return more;
    }

    private static HTTPResponse send(HTTPRequest request) throws IOException {
        request.setConnectTimeout(TIMEOUT_MS);
        request.setReadTimeout(TIMEOUT_MS);
        request.setFollowRedirects(false);
        return request.send();
    }

    private static RuntimeException unusable(SignInSettings settings, Exception cause) {
        return Failure.invalidRequest(
                        502,
                        RequestFault.SIGN_IN_FAILED,
                        "Cannot use the identity provider " + settings.issuer() + ": " + cause.getMessage() + ".")
                .rejection();
    }
}
