<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="qagen" tests="7" failures="3" errors="1" time="0.000">
  <testsuite name="POST /books" tests="6" failures="2" errors="1" skipped="2" time="0.012">
    <testcase name="Mended" classname="POST /books" time="0.002"></testcase>
    <testcase name="A book is read back" classname="POST /books" time="0.002">
      <error message="blocked: POST /authors was refused">books.feature:3: Then the status is 400&#xA;blocked: POST /authors was refused</error>
    </testcase>
    <testcase name="A book with 0 pages is refused" classname="POST /books" time="0.002">
      <failure message="POST /books accepts an invalid request">books.feature:3: Then the status is 400&#xA;POST /books accepts an invalid request&#xA;  expected: 400&#xA;  got:      201 with&#xA;{&#34;id&#34;: 7}&#xA;  repeat:   curl -d &#39;{&#34;pages&#34;:0}&#39; http://localhost/books</failure>
    </testcase>
    <testcase name="A book with -1 pages is refused" classname="POST /books" time="0.002">
      <failure message="POST /books accepts an invalid request">books.feature:3: Then the status is 400&#xA;POST /books accepts an invalid request</failure>
    </testcase>
    <testcase name="All books are deleted" classname="POST /books" time="0.002">
      <skipped message="it is destructive"></skipped>
    </testcase>
    <testcase name="A long title is refused" classname="POST /books" time="0.002">
      <skipped message="known: POST /books crashes">books.feature:3: Then the status is 400&#xA;POST /books crashes</skipped>
    </testcase>
  </testsuite>
  <testsuite name="hooks.feature" tests="1" failures="1" errors="0" skipped="0" time="0.002">
    <testcase name="A book is created" classname="hooks.feature" time="0.002">
      <failure message="after scenario hook failed: no">hooks.feature:3&#xA;after scenario hook failed: no</failure>
    </testcase>
  </testsuite>
</testsuites>
