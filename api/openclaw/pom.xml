<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.workboard</groupId>
    <artifactId>workboard-api</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>workboard-openclaw</artifactId>
  <description>The link to an OpenClaw Gateway, its runtime and its session facts.</description>

  <properties>
    <postgres.phase>test</postgres.phase>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.workboard</groupId>
      <artifactId>workboard-workers</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.eclipse.jetty.websocket</groupId>
      <artifactId>jetty-websocket-core-server</artifactId>
    </dependency>
    <dependency>
      <groupId>org.eclipse.jetty.websocket</groupId>
      <artifactId>jetty-websocket-core-client</artifactId>
    </dependency>
  </dependencies>
</project>
