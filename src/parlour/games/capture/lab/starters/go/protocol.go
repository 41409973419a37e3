package main

import (
	"encoding/json"
	"io"
	"log"
	"os"
)

// Line is what the lab sends. Type says which fields are set.
type Line struct {
	Type   string
	Errors []string

	// "start"
	Me               string
	Mates, Opponents []string
	Rounds, Ticks    int
	Seed             int64
	Restarted        bool

	// "tick"
	Round, Tick    int
	State          string
	HasFlag, Acted bool
	Inbox          []Message
	Seen           []Seen

	// "end"
	Score, OpponentScore int
}

type Seen struct {
	Player, State string
	HasFlag       bool
}

type Message struct {
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
	Body Body   `json:"body"`
}

type Answer struct {
	Action string    `json:"action,omitempty"`
	Target string    `json:"target,omitempty"`
	Send   []Message `json:"send,omitempty"`
}

func main() {
	log.SetFlags(0)
	input, output := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	var player *Player
	for {
		var line Line
		if err := input.Decode(&line); err == io.EOF {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		for _, refusal := range line.Errors {
			log.Print(refusal)
		}
		var answer Answer
		switch line.Type {
		case "start":
			player = NewPlayer(line)
		case "tick":
			answer = player.Tick(line)
		}
		if err := output.Encode(answer); err != nil {
			log.Fatal(err)
		}
	}
}
