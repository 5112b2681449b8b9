// An Explorandum bot that walks to the nearest land that it has seen only from afar.
//
// Print debug output with the log package, which writes to stderr; `--logs DIR` keeps it.
package main

import (
	"bufio"
	"fmt"
	"log"
	"os"
	"strconv"
	"strings"
)

const (
	reach       = 4160   // No coordinate is further from 0.
	searchLimit = 20_000 // Cells in one search, so that a move is in time on any map.
)

// level is how well a land cell is known. Water, mountains and unseen cells stay at none.
type level byte

const (
	none level = iota
	far
	near
	walked
)

type step struct {
	name   string
	dx, dy int
}

// In the order of the `around` field.
var steps = [8]step{
	{"N", 0, -1}, {"NE", 1, -1}, {"E", 1, 0}, {"SE", 1, 1},
	{"S", 0, 1}, {"SW", -1, 1}, {"W", -1, 0}, {"NW", -1, -1},
}
var straightFirst = [8]int{0, 2, 4, 6, 1, 3, 5, 7}

type cell struct{ x, y int }

func (c cell) plus(dx, dy int) cell { return cell{c.x + dx, c.y + dy} }

// route is a cell, and the first step on the way to it.
type route struct {
	cell
	first string
}

// explorer is what the bot knows in one game. Cells are relative to where it landed.
type explorer struct {
	radius    int
	nearSteps int // Land seen from this many steps is near.
	rows      [2*reach + 1][]level
}

func newExplorer(radius int) *explorer {
	e := &explorer{radius: radius, nearSteps: radius / 2}
	if e.nearSteps > 3 {
		e.nearSteps = 3
	}
	return e
}

func (e *explorer) at(c cell) *level {
	if e.rows[c.y+reach] == nil {
		e.rows[c.y+reach] = make([]level, 2*reach+1)
	}
	return &e.rows[c.y+reach][c.x+reach]
}

func (e *explorer) learn(c cell, seen level) {
	if known := e.at(c); *known < seen {
		*known = seen
	}
}

func (e *explorer) remember(here cell, around, view string) {
	e.learn(here, walked)
	for i, s := range steps {
		if around[i] == '.' {
			e.learn(here.plus(s.dx, s.dy), far)
		}
	}
	isNear := func(offset int) bool { return -e.nearSteps <= offset && offset <= e.nearSteps }
	for row, symbols := range strings.Split(view, "/") {
		for column, symbol := range symbols {
			if symbol != '.' {
				continue
			}
			dx, dy, seen := column-e.radius, row-e.radius, far
			if isNear(dx) && isNear(dy) {
				seen = near
			}
			e.learn(here.plus(dx, dy), seen)
		}
	}
}

// search finds the route to the nearest cell of the wanted level, by breadth-first search.
func (e *explorer) search(here cell, wanted level) (route, bool) {
	queue := []route{{cell: here}}
	queued := map[cell]bool{here: true}
	for head := 0; head < len(queue) && len(queue) < searchLimit; head++ {
		current := queue[head]
		if *e.at(current.cell) == wanted {
			return current, true
		}
		for _, i := range straightFirst {
			next := route{current.plus(steps[i].dx, steps[i].dy), current.first}
			if next.first == "" {
				next.first = steps[i].name
			}
			if *e.at(next.cell) != none && !queued[next.cell] {
				queued[next.cell] = true
				queue = append(queue, next)
			}
		}
	}
	return route{}, false
}

// turn returns the answer to a `turn` line.
func (e *explorer) turn(fields map[string]string) string {
	here := cell{number(fields["x"]), number(fields["y"])}
	e.remember(here, fields["around"], fields["view"])
	for _, wanted := range []level{far, near} {
		if goal, ok := e.search(here, wanted); ok {
			fmt.Printf("note heading for %d,%d\n", goal.x, goal.y)
			fmt.Printf("mark %d %d red\n", goal.x, goal.y)
			return fmt.Sprintf("move %s hour=%s", goal.first, fields["hour"])
		}
	}
	return "retire"
}

func number(text string) int {
	value, err := strconv.Atoi(text)
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func parse(line string) (keyword string, fields map[string]string) {
	keyword, rest, _ := strings.Cut(line, " ")
	fields = map[string]string{}
	for _, word := range strings.Fields(rest) {
		key, value, _ := strings.Cut(word, "=")
		fields[key] = value
	}
	return keyword, fields
}

func main() {
	var bot *explorer
	input := bufio.NewScanner(os.Stdin)
	// fmt.Println needs no flush.
	for input.Scan() {
		keyword, fields := parse(input.Text())
		if keyword == "hello" {
			bot = newExplorer(number(fields["radius"]))
			fmt.Println("ready")
		} else if keyword == "turn" && bot != nil {
			fmt.Println(bot.turn(fields))
		}
	}
	if err := input.Err(); err != nil {
		log.Fatal(err)
	}
}
