-- Steer a ship through random stars. A thread supplies the score, and a tone plays.
local ship, stars, typed, score = { x = 60, y = 120 }, {}, "", 0

function love.load()
    for i = 1, 60 do stars[i] = { love.math.random(320), love.math.random(240) } end
    love.thread.newThread([[
        require "love.timer"
        for i = 1, 1000 do
            love.timer.sleep(0.05)
            love.thread.getChannel("score"):push(i)
        end
    ]]):start()
    love.audio.newSource(love.sound.newSoundData(44100)):play()
end

function love.textinput(text) typed = typed .. text end

function love.update(dt)
    if love.keyboard.isDown("right") then ship.x = ship.x + 120 * dt end
    if love.mouse.isDown(1) then ship.y = love.mouse.getY() end
    for _, star in ipairs(stars) do star[1] = (star[1] - 40 * dt) % 320 end
    score = love.thread.getChannel("score"):pop() or score
end

function love.draw()
    love.graphics.points(stars)
    love.graphics.polygon("fill", ship.x, ship.y - 8, ship.x + 24, ship.y, ship.x, ship.y + 8)
    love.graphics.print("score " .. score .. "  " .. typed, 8, 8)
end
