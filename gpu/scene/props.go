package scene

var looseModels = map[string]model{}
