#!/bin/sh
# Capture the Code with nothing but curl:  sh examples/walkthrough.sh http://127.0.0.1:8000 $TOKEN
set -eu
URL=${1:?give the address of the server} TOKEN=${2:?give the token of your team}

# Prints the answer. An error's cause goes to stderr, and ends the script.
call() {
    answer=$(curl -sS --fail-with-body -X "$1" -H "Authorization: token $TOKEN" "$URL/ctc$2" ${3:+-d "$3"}) ||
        { echo "$answer" >&2; exit 1; }
    echo "$answer"
}
unquote() { echo "$1" | tr -d '"'; }

echo "1. Add two players. A new id comes back as a JSON string."
ANA=$(call PUT /player "{\"name\": \"ana_$$\"}"); ANA=$(unquote "$ANA")
ABE=$(call PUT /player "{\"name\": \"abe_$$\"}"); ABE=$(unquote "$ABE")
trap 'call DELETE "/player/$ANA" >/dev/null; call DELETE "/player/$ABE" >/dev/null' EXIT

echo "2. Open a training, where a round ends when you say so, and look at the field."
GROUND=/training/$(unquote "$(call PUT /training)")
call GET "$GROUND/field"

echo "3. Ana passes and Abe catches. Each action names its round, so a late one can't spend the next."
call POST "$GROUND/user/$ANA/action/PASS/target/$ABE?round=0"
call POST "$GROUND/user/$ABE/action/CATCH?round=0"
call POST "$GROUND/turn"

echo "4. Read what happened, with a receipt for each player."
call GET "$GROUND/round/0"
call DELETE "$GROUND"

echo "5. Challenge a house bot. Now the clock ends the rounds: wait for one, act, and wait for the next."
GROUND=/competition/$(unquote "$(call PUT /competition '{"opponent": "random", "rounds": 3, "roundMillis": 300}')")
ROUND=-1
while FIELD=$(call GET "$GROUND/field?after=$ROUND") && echo "$FIELD" | grep -q '"gameOver":false'; do
    ROUND=$(echo "$FIELD" | sed 's/.*"round":\([0-9]*\).*/\1/')
    for PLAYER in "$ANA" "$ABE"; do
        (call POST "$GROUND/user/$PLAYER/action/CATCH?round=$ROUND") || true  # too late is no reason to stop
    done
done

echo "6. The report sums up the receipts."
call GET "$GROUND/report"
