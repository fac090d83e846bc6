<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="gnista" tests="1" failures="1" errors="0" time="0.012">
  <testsuite name="gnista" tests="1" failures="1" errors="0" time="0.012" skipped="0">
    <testcase name="dot" classname="gnista" file="scenarios/dot.scn" time="0.012"><failure type="different" message="the golden is missing: there is no golden_frames/dot/frames.txt">the golden is missing: there is no golden_frames/dot/frames.txt
kept in: gnista-out/dot/
repeat: gnista check scenarios/dot.scn
</failure></testcase>
  </testsuite>
</testsuites>
