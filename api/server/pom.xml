<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.workboard</groupId>
    <artifactId>workboard-api</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>workboard-server</artifactId>
  <description>Spring Boot wires the other modules into a server. The tests that need a whole server run here.</description>

  <properties>
    <postgres.phase>test</postgres.phase>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.workboard</groupId>
      <artifactId>workboard-delivery</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.workboard</groupId>
      <artifactId>workboard-web</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-jetty</artifactId>
    </dependency>
    <dependency>
      <groupId>com.microsoft.playwright</groupId>
      <artifactId>playwright</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.deque.html.axe-core</groupId>
      <artifactId>playwright</artifactId>
      <version>4.10.2</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer-junit</artifactId>
      <version>0.30.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <!-- The web UI's browser tests need a whole server, so they are compiled and run here. The test kits are shared as source. -->
              <compileSourceRoots combine.children="append">
                <root>${project.basedir}/../web/src/browser/java</root>
                <root>${project.basedir}/../openclaw/src/testkit/java</root>
                <root>${project.basedir}/../protocol/src/testkit/java</root>
                <root>${project.basedir}/../webhooks/src/testkit/java</root>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- These tests wait much of the time, so three run at once. In this order the longest start first. -->
          <forkCount>3</forkCount>
          <runOrder>reversealphabetical</runOrder>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
