// One player. The lab starts this once for each member of your team.
//
// The first player observes and tells his mates who has the flag. If an opponent has it, they all push
// him, which is three pushes too many. Otherwise they catch.
package main

import "log"

// Body is what mates tell each other. Add your own fields.
type Body struct {
	Holder string `json:"holder"`
}

type Player struct {
	mates     []string
	opponents map[string]bool
	lastTick  int
	observes  bool
	holder    string
}

func NewPlayer(start Line) *Player {
	player := &Player{mates: start.Mates, opponents: map[string]bool{}, lastTick: start.Ticks - 1, observes: true}
	for _, mate := range start.Mates {
		player.observes = player.observes && start.Me < mate
	}
	for _, opponent := range start.Opponents {
		player.opponents[opponent] = true
	}
	return player
}

func (p *Player) Tick(line Line) Answer {
	if line.Tick == 0 {
		p.holder = ""
	}
	for _, message := range line.Inbox {
		p.holder = message.Body.Holder
	}

	switch {
	case p.observes && len(line.Seen) > 0:
		return p.report(line)
	case line.Acted:
		return Answer{}
	case line.State != "READY":
		return Answer{Action: "GETREADY"}
	case p.observes:
		return Answer{Action: "OBSERVE"}
	case p.opponents[p.holder]:
		return Answer{Action: "PUSH", Target: p.holder}
	case line.Tick == p.lastTick:
		return Answer{Action: "CATCH"}
	}
	return Answer{}
}

func (p *Player) report(line Line) Answer {
	var body Body
	for _, seen := range line.Seen {
		if seen.HasFlag {
			body.Holder = seen.Player
		}
	}
	// Standard output is for answers alone. The log goes to standard error, which is in the replay.
	log.Printf("round %d: %s has the flag", line.Round, body.Holder)
	var answer Answer
	for _, mate := range p.mates {
		answer.Send = append(answer.Send, Message{To: mate, Body: body})
	}
	return answer
}
