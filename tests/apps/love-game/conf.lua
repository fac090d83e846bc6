---@param settings table
function love.conf(settings)
    settings.window.width = 320
    settings.window.height = 240
    settings.window.resizable = true
end
