The runnable jar bundles the libraries below, each under its own licence. Where a library offers
several, any one of them may be chosen.

The licence and notice files that a library ships are in the jar, under META-INF/third-party/, in a
folder named after it. Those that ship none are available under the Apache License 2.0, whose text
is META-INF/third-party/jackson-core-jar/META-INF/LICENSE.

<#list dependencyMap as entry>
<#assign library = entry.getKey()/>
${library.groupId}:${library.artifactId}:${library.version} - ${entry.getValue()?join("; ")}<#if library.url??> - ${library.url}</#if>
</#list>
