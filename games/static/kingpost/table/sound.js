// Quiet sounds for what happens on the board. They are made here, from tones and noise, and are off until turned on.
"use strict";

(() => {
  const VOLUME = 0.16;
  // Two of the same sound closer than this, in seconds, would be one loud one.
  const CLOSEST = 0.06;
  let on = false;
  let audio = null;
  let speaker = null;
  const lastAt = new Map();

  try {
    on = localStorage.getItem("sounds") === "on";
  } catch {
    // The browser may refuse storage. The switch then lasts as long as the page.
  }

  function voice(source, at, length, level) {
    const fade = audio.createGain();
    fade.gain.setValueAtTime(0.001, at);
    fade.gain.exponentialRampToValueAtTime(level, at + 0.008);
    fade.gain.exponentialRampToValueAtTime(0.001, at + length);
    fade.connect(speaker);
    source.start(at);
    source.stop(at + length);
    return fade;
  }

  function tone(at, pitch, length, level = 0.5, endPitch = pitch) {
    const source = new OscillatorNode(audio, { type: "triangle" });
    source.frequency.setValueAtTime(pitch, at);
    source.frequency.exponentialRampToValueAtTime(endPitch, at + length);
    source.connect(voice(source, at, length, level));
  }

  function rustle(at, pitch, length, level = 1) {
    const buffer = audio.createBuffer(1, Math.ceil(audio.sampleRate * length), audio.sampleRate);
    buffer.getChannelData(0).forEach((_, index, samples) => (samples[index] = Math.random() * 2 - 1));
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: pitch })).connect(voice(source, at, length, level));
  }

  const tune = (gap, length, ...pitches) => (at) => pitches.forEach((pitch, index) => tone(at + index * gap, pitch, length));
  const SOUNDS = {
    card: (at) => rustle(at, 2400, 0.08),
    sweep: (at) => rustle(at, 1100, 0.35, 0.8),
    piece: (at) => tone(at, 420, 0.07, 0.9, 240),
    dice: (at) => [0, 0.11, 0.2, 0.33, 0.41].forEach((after, index) => tone(at + after, 900 - index * 70, 0.035, 0.7, 500)),
    hit: (at) => tone(at, 220, 0.22, 1, 70),
    coin: tune(0.08, 0.3, 1319, 1760),
    chime: tune(0.1, 0.35, 587, 880),
    win: tune(0.13, 0.6, 523, 659, 784, 1047),
    end: tune(0.2, 0.6, 440, 349),
  };

  function connect() {
    speaker?.disconnect();
    speaker = new GainNode(audio, { gain: VOLUME });
    speaker.connect(audio.destination);
  }

  // A browser lets sound start only from a tap or a key press.
  function wake() {
    if (!on || !window.AudioContext) return;
    audio ??= new AudioContext();
    if (!speaker) connect();
    if (audio.state !== "running") audio.resume();
  }

  function play(name, delay) {
    const at = audio.currentTime + delay / 1000;
    if (Math.abs(at - lastAt.get(name)) < CLOSEST) return;
    lastAt.set(name, at);
    SOUNDS[name]?.(at);
  }

  function showSwitch() {
    const button = document.getElementById("sounds");
    button?.setAttribute("aria-checked", on);
    if (button) button.hidden = !window.AudioContext;
  }

  document.addEventListener("motion:sound", ({ detail }) => {
    if (on && audio?.state === "running" && !document.hidden) play(detail.name, detail.delay);
  });
  document.addEventListener("motion:skipped", () => audio && connect());
  document.addEventListener("keydown", wake);
  document.addEventListener("click", ({ target }) => {
    if (!target.closest("#sounds")) return wake();
    on = !on;
    showSwitch();
    wake();
    if (on) play("chime", 50);
    try {
      localStorage.setItem("sounds", on ? "on" : "off");
    } catch {
      // As above.
    }
  });
  document.addEventListener("board:arrived", showSwitch);
  showSwitch();
})();
