<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.workboard</groupId>
    <artifactId>workboard</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>workboard-api</artifactId>
  <packaging>pom</packaging>
  <description>All that faces the outside, with one module for each outside thing.</description>

  <!-- Each uses only those above it. -->
  <modules>
    <module>node</module>
    <module>workers</module>
    <module>delivery</module>
    <module>forge</module>
    <module>runner</module>
    <module>maintenance</module>
    <module>openclaw</module>
    <module>webhooks</module>
    <module>dashboards</module>
    <module>protocol</module>
    <module>web</module>
    <module>server</module>
    <module>client</module>
    <module>setup</module>
    <module>demo</module>
    <module>bench</module>
  </modules>

  <properties>
    <workboard.root>${project.basedir}/../..</workboard.root>
    <postgres.phase>none</postgres.phase>
  </properties>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <executions>
            <execution>
              <id>default-testCompile</id>
              <configuration>
                <!-- All modules share this folder's test kit. A module's own holds the helpers that the server's tests use too. -->
                <compileSourceRoots combine.children="append">
                  <root>${workboard.root}/api/src/testkit/java</root>
                  <root>${project.basedir}/src/testkit/java</root>
                </compileSourceRoots>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!--
      A module without tests of its own need not compile the shared test kit, nor start a JVM to find no test in it.
      Its parent's profiles are activated by each module's own folder.
    -->
    <profile>
      <id>no-tests</id>
      <activation>
        <file>
          <missing>${basedir}/src/test</missing>
        </file>
      </activation>
      <properties>
        <maven.test.skip>true</maven.test.skip>
      </properties>
    </profile>
    <!-- Runs the tests tagged "both-databases" again on PostgreSQL, in the modules that set postgres.phase. -->
    <profile>
      <id>all</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>postgres</id>
                <phase>${postgres.phase}</phase>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <groups>both-databases &amp; !sqlite</groups>
                  <reportNameSuffix>postgres</reportNameSuffix>
                  <systemPropertyVariables>
                    <postgres>true</postgres>
                  </systemPropertyVariables>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
