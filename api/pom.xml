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
  </properties>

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
  </profiles>
</project>
