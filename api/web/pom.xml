<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.workboard</groupId>
    <artifactId>workboard-api</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>workboard-web</artifactId>
  <description>Browsers: the web UI, and the pages of widgets.</description>

  <dependencies>
    <dependency>
      <groupId>dev.workboard</groupId>
      <artifactId>workboard-protocol</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- The web UI's libraries. Their versions stand in index.html and package.json too. -->
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>lit</artifactId>
      <version>3.3.2</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>lit-html</artifactId>
      <version>3.3.2</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>lit-element</artifactId>
      <version>4.2.2</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>lit__reactive-element</artifactId>
      <version>2.1.2</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>marked</artifactId>
      <version>18.1.3</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/web</directory>
        <targetPath>web</targetPath>
      </resource>
    </resources>
  </build>
</project>
