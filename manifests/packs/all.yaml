schema: 1
title: Every scenario
scenarios: "**"
